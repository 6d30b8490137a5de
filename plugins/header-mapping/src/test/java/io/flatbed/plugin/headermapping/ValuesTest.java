package io.flatbed.plugin.headermapping;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.flatbed.testkit.PipelineTest;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Values as other programs write them. */
class ValuesTest extends PipelineTest {
  private static final String MONEY = "{type: 'decimal(9,2)', unit: [$, US$, '%', CHF]}";
  private static final String PUNCHED =
      "{type: 'decimal(9,2)', sign: overpunch, implied-decimals: 2}";
  private static final String CODES = "{values: {M: [m, male], F: [female]}}";
  private static final String DOTTED = "{type: timestamp, format: 'dd.MM.yyyy HH:mm'}";

  private String file(String column, String value) {
    feed.pipeline(INBOX, "steps: [{map-headers: {columns: {v: " + column + "}}}]", TO_FILE);
    return "v|n\n" + value + "|1\n";
  }

  static Stream<Arguments> read() {
    return Stream.of(
        arguments("text", "\uFEFF\u200B A\u200E\u2060\u3000", "A"),
        arguments("text", "a\u200Bb", "a\u200Bb"),
        arguments("text", "\u0D28\u0D4D\u200D", "\u0D28\u0D4D\u200D"),
        arguments("text", "=\"00123\"", "00123"),
        arguments("text", "\"=\"\"00456\"\"\"", "00456"),
        arguments("text", "=A1", "=A1"),
        arguments("integer", "\u202A=\"7\"\u202C", "7"),
        arguments(MONEY, "$1,234.50", "1234.50"),
        arguments(MONEY, "($5.00)", "-5.00"),
        arguments(MONEY, "$ (5.00)", "-5.00"),
        arguments(MONEY, "-US$5", "-5.00"),
        arguments(MONEY, "$-5", "-5.00"),
        arguments(MONEY, "15 %", "15.00"),
        arguments(MONEY, "70.00- CHF", "-70.00"),
        arguments(PUNCHED, "001234{", "123.40"),
        arguments(PUNCHED, "001234I", "123.49"),
        arguments(PUNCHED, "001234}", "-123.40"),
        arguments(PUNCHED, "001234R", "-123.49"),
        arguments(PUNCHED, "001234q", "-123.41"),
        arguments(PUNCHED, "0000005", "0.05"),
        arguments(CODES, " MALE", "M"),
        arguments(CODES, "f", "F"),
        arguments("{type: boolean, values: {true: [ja]}}", "Ja", "true"),
        arguments("timestamp", "2024-12-31 24:00", "2025-01-01 00:00:00"),
        arguments(DOTTED, "31.01.2024 24:00", "2024-02-01 00:00:00"),
        arguments("timestamptz", "2024-01-31T24:00:00Z", "2024-02-01 00:00:00+00:00"),
        arguments("timestamp", "Jan  5 2024  5:00PM", "2024-01-05 17:00:00"),
        arguments("timestamp", "Jan 31 2024 12:00:01:250AM", "2024-01-31 00:00:01.25"));
  }

  @ParameterizedTest
  @MethodSource("read")
  void aValueIsWhatItsWriterMeant(String column, String value, String expected) {
    feed.loads(file(column, value));

    assertThat(feed.text("out/a.csv")).isEqualTo("v\n" + expected + "\n");
  }

  static Stream<Arguments> refused() {
    return Stream.of(
        arguments("{type: integer, invalid: empty}", "($5)", "under unit"),
        arguments("integer", "001234{", "sign: overpunch"),
        arguments(MONEY, "\u20ac5", "currency"),
        arguments(MONEY, "$5%", "number"),
        arguments(MONEY, "1$5", "not a number"),
        arguments(PUNCHED, "-01234J", "not a number"),
        arguments(CODES, "x", "not one of"),
        arguments("timestamp", "2024-01-31 24:01", "calendar"),
        arguments(DOTTED, "31.04.2024 24:00", "not a timestamp"),
        arguments(DOTTED, "2024-01-31", "not a timestamp"),
        arguments("time", "24:00", "end of a day"),
        arguments("date", "2024-01-31 24:00", "time of day"));
  }

  @ParameterizedTest
  @MethodSource("refused")
  void oneThatCouldBeReadWronglyIsBad(String column, String value, String message) {
    assertThat(feed.rejects(file(column, value)).messages()).contains(message);
  }
}
