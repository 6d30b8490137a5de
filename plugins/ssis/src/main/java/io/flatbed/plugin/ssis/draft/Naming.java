package io.flatbed.plugin.ssis.draft;

import io.flatbed.api.option.Template;
import io.flatbed.plugin.ssis.support.Texts;
import java.text.Normalizer;
import java.util.Locale;
import java.util.function.Predicate;

/** Makes names of Flatbed's from those of a package. */
public final class Naming {
  private static final int LONGEST = 80;

  private Naming() {}

  /** Letters, digits and underscores, as a file, a connection or a placeholder can bear them. */
  public static String word(String name) {
    String word =
        Normalizer.normalize(name, Normalizer.Form.NFD)
            .replaceAll("\\p{M}", "")
            .replaceAll("[^\\p{L}\\p{N}_]+", "_")
            .replaceAll("^_+|_+$", "");
    return word.isEmpty()
        ? "unnamed"
        : word.substring(
            0,
            word.offsetByCodePoints(0, Math.min(word.codePointCount(0, word.length()), LONGEST)));
  }

  /** The name itself, or with the first number that makes it free. */
  public static String free(String wanted, Predicate<String> isTaken) {
    String name = wanted;
    for (int number = 2; isTaken.test(name); number++) {
      name = wanted + "_" + number;
    }
    return name;
  }

  /** The placeholder of the environment variable that is to hold a secret. */
  public static Template secret(String name) {
    return Texts.placeholder("env:" + word(name).toUpperCase(Locale.ROOT));
  }
}
