package io.flatbed.plugin.rules.spi;

import static io.flatbed.api.data.Type.Kind.BOOLEAN;
import static io.flatbed.api.data.Type.Kind.INTEGER;
import static io.flatbed.api.data.Type.Kind.TEXT;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.flatbed.api.data.Cells;
import io.flatbed.api.problem.Problem;
import java.math.BigDecimal;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.text.Normalizer;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The functions of text, which count in code points. */
final class TextFunctions {
  /** A row's own number could otherwise ask for gigabytes. */
  private static final int LONGEST_MADE = 10_000;

  /** What has no plain letter inside it, for {@code ASCII}. */
  private static final Map<Character, String> SPELLED =
      Stream.of(
              "\u00dfss \u00e6ae \u00c6AE \u0153oe \u0152OE \u00f8o \u00d8O \u0111d \u0110D \u00f0d"
                  + " \u00d0D \u0142l \u0141L \u00feth \u00deTh \u0131i",
              "\u2018' \u2019' \u201c\" \u201d\" \u2010- \u2013- \u2014- \u20acEUR")
          .flatMap(line -> Stream.of(line.split(" ")))
          .collect(Collectors.toMap(pair -> pair.charAt(0), pair -> pair.substring(1)));

  private TextFunctions() {}

  static void addTo(Map<String, Function<Call, Term>> all) {
    all.put("TEXT", call -> ofText(call, UnaryOperator.identity()));
    all.put("UPPER", call -> ofText(call, text -> text.toUpperCase(Locale.ROOT)));
    all.put("LOWER", call -> ofText(call, text -> text.toLowerCase(Locale.ROOT)));
    all.put("TRIM", call -> ofText(call, TextFunctions::trim));
    all.put("LTRIM", call -> ofText(call, text -> trim(text + ".").replaceFirst("\\.\\z", "")));
    all.put("RTRIM", call -> ofText(call, text -> trim("." + text).substring(1)));
    all.put("REVERSE", call -> ofText(call, text -> new StringBuilder(text).reverse().toString()));
    all.put("ASCII", call -> ofText(call, TextFunctions::ascii));
    all.put("SHA256", call -> ofText(call, TextFunctions::sha256));
    all.put(
        "LENGTH",
        call ->
            call.gives(
                INTEGER, call.as(TEXT), values -> BigDecimal.valueOf(length(values.text(0)))));
    all.put(
        "LEFT",
        call ->
            call.gives(
                TEXT, call.as(TEXT, INTEGER), values -> part(values.text(0), 0, values.whole(1))));
    all.put(
        "RIGHT",
        call ->
            call.gives(
                TEXT,
                call.as(TEXT, INTEGER),
                values ->
                    part(
                        values.text(0),
                        length(values.text(0)) - values.whole(1),
                        values.whole(1))));
    all.put(
        "SUBSTRING",
        call ->
            call.gives(
                TEXT,
                call.as(TEXT, INTEGER, INTEGER),
                values -> part(values.text(0), values.whole(1) - 1, values.whole(2))));
    all.put(
        "REPLACE",
        call ->
            call.gives(
                TEXT,
                call.as(TEXT, TEXT, TEXT),
                values -> values.text(0).replace(values.text(1), values.text(2))));
    all.put(
        "SPLIT",
        call ->
            call.gives(
                TEXT,
                call.as(TEXT, TEXT, INTEGER),
                values -> piece(values.text(0), values.text(1), values.whole(2))));
    all.put(
        "INDEX_OF",
        call ->
            call.gives(
                INTEGER,
                call.as(TEXT, TEXT),
                values -> BigDecimal.valueOf(position(values.text(0), values.text(1)))));
    all.put(
        "REPEAT",
        call ->
            call.gives(
                TEXT,
                call.as(TEXT, INTEGER),
                values -> fill(values.text(0), length(values.text(0)) * values.whole(1))));
    all.put(
        "PAD_LEFT",
        call ->
            call.gives(
                TEXT, call.as(TEXT, INTEGER, TEXT), values -> padding(values) + values.text(0)));
    all.put(
        "PAD_RIGHT",
        call ->
            call.gives(
                TEXT, call.as(TEXT, INTEGER, TEXT), values -> values.text(0) + padding(values)));
    all.put("CONCAT", TextFunctions::joined);
    all.put("CONTAINS", call -> ofTwoTexts(call, String::contains));
    all.put("STARTS_WITH", call -> ofTwoTexts(call, String::startsWith));
    all.put("ENDS_WITH", call -> ofTwoTexts(call, String::endsWith));
    all.put("MATCHES", TextFunctions::matches);
    all.put(
        "EXTRACT",
        call -> {
          TextPattern pattern = call.pattern(1, TextPattern::parse);
          return call.gives(TEXT, call.as(TEXT, TEXT), values -> pattern.extract(values.text(0)));
        });
  }

  private static Term joined(Call call) {
    List<Term> texts =
        call.arguments().stream().map(term -> call.coercion().to(TEXT, term)).toList();
    return call.givesDespiteNulls(
        TEXT,
        texts,
        row -> texts.stream().map(term -> Objects.toString(term.of(row), "")).collect(joining()));
  }

  private static Term matches(Call call) {
    TextPattern pattern =
        call.pattern(
            1,
            written ->
                TextPattern.parse(
                    Backslashes.areAllDoubled(written) ? Backslashes.unescape(written) : written));
    return call.gives(BOOLEAN, call.as(TEXT, TEXT), values -> pattern.matches(values.text(0)));
  }

  private static Term ofText(Call call, UnaryOperator<String> function) {
    return call.gives(TEXT, call.as(TEXT), values -> function.apply(values.text(0)));
  }

  private static Term ofTwoTexts(Call call, BiPredicate<String, String> test) {
    return call.gives(
        BOOLEAN, call.as(TEXT, TEXT), values -> test.test(values.text(0), values.text(1)));
  }

  private static String trim(String text) {
    return Cells.repeat(text, 1).trimmed().text(0);
  }

  /** So many characters from a position on, as far as the text has them. */
  private static String part(String text, long from, long count) {
    int start = (int) Math.max(0, Math.min(from, length(text)));
    int end = (int) Math.max(start, Math.min(from + count, length(text)));
    return text.substring(text.offsetByCodePoints(0, start), text.offsetByCodePoints(0, end));
  }

  /** An empty piece is null, as an empty field is. A negative number counts from the end. */
  private static @Nullable String piece(String text, String separator, long number) {
    String[] pieces =
        separator.isEmpty() ? new String[] {text} : text.split(Pattern.quote(separator), -1);
    long index = number < 0 ? pieces.length + number : number - 1;
    return index < 0 || index >= pieces.length || pieces[(int) index].isEmpty()
        ? null
        : pieces[(int) index];
  }

  private static int position(String text, String part) {
    int index = text.indexOf(part);
    return index < 0 ? 0 : text.codePointCount(0, index) + 1;
  }

  private static String padding(Arguments values) {
    return fill(values.text(2), values.whole(1) - length(values.text(0)));
  }

  /** So many characters of a text that is repeated. */
  private static String fill(String text, long count) {
    if (count > LONGEST_MADE) {
      throw new EvaluationException(
          Problem.of(
              "out-of-range",
              "would be padded or repeated to more than " + LONGEST_MADE + " characters"));
    }
    return count <= 0 || text.isEmpty()
        ? ""
        : part(text.repeat((int) count / length(text) + 1), 0, count);
  }

  private static String ascii(String text) {
    StringBuilder plain = new StringBuilder();
    Normalizer.normalize(text, Normalizer.Form.NFKD)
        .codePoints()
        .filter(
            letter ->
                Character.getType(letter) != Character.NON_SPACING_MARK
                    && Character.getType(letter) != Character.FORMAT)
        .mapToObj(Character::toString)
        .forEach(
            letter ->
                plain.append(
                    letter.charAt(0) < 0x80
                        ? letter
                        : SPELLED.getOrDefault(letter.charAt(0), "?")));
    return plain.toString();
  }

  private static String sha256(String text) {
    try {
      return HexFormat.of()
          .formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java has SHA-256", e);
    }
  }

  private static int length(String text) {
    return text.codePointCount(0, text.length());
  }
}
