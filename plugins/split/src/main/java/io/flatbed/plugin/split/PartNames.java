package io.flatbed.plugin.split;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.flatbed.api.option.Placeholders;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.StreamSupport;

/**
 * Gives each value paths of its own, even on a file system that ignores case and accents' forms.
 */
final class PartNames {
  private static final int LONGEST_NAME_BYTES = 240;
  private static final int KEPT_OF_A_LONG_VALUE = 30;

  private final Split options;
  private final Placeholders placeholders;
  private final Set<String> taken = new HashSet<>();

  PartNames(Split options, Placeholders placeholders) {
    this.options = options;
    this.placeholders = placeholders;
  }

  /**
   * The path of each part for new values. One that is too long or taken gets a tag made from them.
   */
  IntFunction<Path> of(List<String> values) {
    List<String> shown = values;
    if (isTooLong(path(values, 1))) {
      shown = tagged(values.stream().map(PartNames::shortened).toList(), values, 0);
    }
    for (int attempt = 1; !taken.add(folded(path(shown, 1))); attempt++) {
      shown = tagged(shown, values, attempt);
    }
    List<String> unique = shown;
    return number -> path(unique, number);
  }

  private Path path(List<String> values, int number) {
    String digits = Integer.toString(number);
    Map<String, String> own =
        new HashMap<>(Map.of(Split.PART, "0".repeat(Math.max(0, 4 - digits.length())) + digits));
    Iterator<String> value = values.iterator();
    options.valuePlaceholders().forEach(name -> own.put(name, value.next()));
    return placeholders.path(options.path(), own);
  }

  private static List<String> tagged(List<String> shown, List<String> values, int attempt) {
    List<String> tagged = new ArrayList<>(shown);
    if (!tagged.isEmpty()) {
      tagged.set(0, shown.get(0) + "~" + HexFormat.of().toHexDigits(Objects.hash(values, attempt)));
    }
    return tagged;
  }

  private static boolean isTooLong(Path path) {
    return StreamSupport.stream(path.spliterator(), false)
        .anyMatch(name -> name.toString().getBytes(UTF_8).length > LONGEST_NAME_BYTES);
  }

  private static String shortened(String value) {
    return value.substring(
        0,
        value.offsetByCodePoints(
            0, Math.min(KEPT_OF_A_LONG_VALUE, value.codePointCount(0, value.length()))));
  }

  private static String folded(Path path) {
    return Normalizer.normalize(path.toString(), Normalizer.Form.NFD)
        .toUpperCase(Locale.ROOT)
        .toLowerCase(Locale.ROOT);
  }
}
