package io.flatbed.core.convert;

import static io.flatbed.core.convert.Conversions.UNDECLARED;
import static io.flatbed.core.convert.Conversions.convert;
import static io.flatbed.core.convert.Conversions.strict;
import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.api.convert.Conversion;
import io.flatbed.api.data.Type;
import io.flatbed.api.option.DatePattern;
import io.flatbed.api.option.Formats;
import java.time.ZoneId;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConversionTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          integer       | 12.0                          | 12
          integer       | 1.5E3                         | 1500
          integer       | +007                          | 7
          integer       | -0                            | 0
          integer       | 1,234,567                     | 1234567
          integer       | -9223372036854775808          | -9223372036854775808
          decimal(10,2) | 1,234.5                       | 1234.50
          decimal(10,2) | 1 234.50                      | 1234.50
          decimal(10,2) | 1'234.50                      | 1234.50
          decimal(10,2) | 12,34,567.8                   | 1234567.80
          decimal(10,2) | (12.50)                       | -12.50
          decimal(10,2) | 12.50-                        | -12.50
          decimal(10,2) | −.5                           | -0.50
          decimal(10,2) | 1.2300                        | 1.23
          decimal(2,2)  | 0.25                          | 0.25
          decimal(38,4) | 89440000000000000017.0001     | 89440000000000000017.0001
          float         | 108.65348718559572            | 108.65348718559572
          float         | 1.50                          | 1.5
          float         | 1e-7                          | 0.0000001
          boolean       | Yes                           | true
          boolean       | n                             | false
          boolean       | 1                             | true
          date          | 2024/3/5                      | 2024-03-05
          date          | 20240305                      | 2024-03-05
          date          | 5 Mar 2024                    | 2024-03-05
          date          | 05-MAR-2024                   | 2024-03-05
          date          | Tuesday, March 5th, 2024      | 2024-03-05
          date          | 2024-03-05 00:00:00.000       | 2024-03-05
          time          | 5:07 PM                       | 17:07:00
          time          | 12:00:00.250 am               | 00:00:00.25
          timestamp     | 2024-03-10T02:30              | 2024-03-10 02:30:00
          timestamp     | 2024-03-10                    | 2024-03-10 00:00:00
          timestamp     | Aug 5, 2024 11:30:01 pm       | 2024-08-05 23:30:01
          timestamptz   | 2024-01-15T10:00:00.005+0200  | 2024-01-15 10:00:00.005+02:00
          timestamptz   | 2024-01-15 10:00:00Z          | 2024-01-15 10:00:00+00:00
          text(2)       | é👩                           | é👩
          """)
  void readsEachSpellingThatHasOneMeaning(String type, String given, String expected) {
    assertThat(convert(UNDECLARED, type, given)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          integer       | 2.6                       | too-precise      | excess: round
          integer       | 9223372036854775808       | out-of-range     | decimal(38,0)
          integer       | 1.2E+15                   | digits-lost      | Excel
          decimal(38,0) | 8.944E+19                 | digits-lost      | Excel
          integer       | 1,234                     | ambiguous-number | decimal
          decimal(8,2)  | 12,5                      | ambiguous-number | decimal comma
          decimal(8,2)  | 1.005                     | too-precise      | has 3 decimals
          decimal(4,2)  | 100                       | out-of-range     | 3 digits before the point
          decimal(8,2)  | $5                        | not-a-number     | currency
          decimal(8,2)  | #N/A                      | not-a-number     | Excel formula error
          decimal(8,2)  | 1e999                     | digits-lost      | Excel
          float         | NaN                       | not-a-number     | formats.empty
          float         | 9007199254740993          | too-precise      | use a decimal
          boolean       | 2                         | not-a-boolean    | Y or N
          date          | 05/06/2021                | ambiguous-date   | day-first
          date          | 25/12/2021                | ambiguous-date   | month-first
          date          | 5-Mar-24                  | ambiguous-date   | two-digit year
          date          | 2023-04-31                | no-such-date     | calendar
          date          | 0000-01-01                | no-such-date     | year 1
          date          | 45321                     | excel-serial     | serial date
          date          | ########                  | not-a-date       | widen the column
          date          | 2024-01-31 17:00          | too-precise      | time of day
          timestamp     | 2024-01-31 17:00:00+01:00 | too-precise      | time zone
          timestamp     | 2024-01-31 24:00:01       | no-such-date     | clock
          timestamptz   | 2024-01-31 17:00:00       | no-zone          | zone
          text(3)       | abcd                      | too-long         | has 4 characters
          """)
  void refusesWhatWouldChangeOrBeGuessed(String type, String given, String code, String remedy) {
    assertThat(convert(UNDECLARED, type, given))
        .startsWith("[" + code + "] \"" + given + "\"")
        .contains(remedy);
  }

  @Test
  void declaredFormatsSettleTheDoubt() {
    Formats european =
        new Formats(Formats.DateOrder.DAY_FIRST, ",", List.of(), ZoneId.of("Europe/Oslo"));
    assertThat(convert(european, "date", "05.06.2021")).isEqualTo("2021-06-05");
    assertThat(convert(european, "decimal(8,2)", "1.234,5")).isEqualTo("1234.50");
    assertThat(convert(european, "integer", "1.234")).isEqualTo("1234");
    assertThat(convert(european, "decimal(8,2)", "12.5")).startsWith("[ambiguous-number]");
    assertThat(convert(european, "timestamptz", "2024-07-01 12:00"))
        .isEqualTo("2024-07-01 12:00:00+02:00");
    assertThat(convert(european, "timestamptz", "2024-03-31 02:30")).contains("clocks change");
  }

  @Test
  void aPointMayGroupThousandsInASemicolonFile() {
    Converters semicolons = new Converters(UNDECLARED, ";");
    assertThat(convert(semicolons, Type.TEXT, strict("decimal(8,3)"), "1.234"))
        .startsWith("[ambiguous-number]");
    assertThat(convert(semicolons, Type.TEXT, strict("decimal(8,3)"), "0.234")).isEqualTo("0.234");
    assertThat(convert(semicolons, Type.decimal(9, 3), strict("decimal(8,3)"), "1.234"))
        .isEqualTo("1.234");
  }

  @Test
  void aColumnWithAFormatTakesOnlyThat() {
    Conversion dates =
        new Conversion(
            "c",
            Type.parse("date"),
            "date",
            List.of(DatePattern.parse("M/d/yy")),
            0,
            Conversion.Invalid.REJECT,
            Conversion.Excess.REJECT,
            List.of());
    Converters converters = new Converters(UNDECLARED, null);
    assertThat(convert(converters, Type.TEXT, dates, "1/2/49")).isEqualTo("2049-01-02");
    assertThat(convert(converters, Type.TEXT, dates, "1/2/50")).isEqualTo("1950-01-02");
    assertThat(convert(converters, Type.TEXT, dates, "2/30/24")).contains("write it as M/d/yy");
    assertThat(convert(converters, Type.TEXT, dates, "2024-01-02")).contains("write it as M/d/yy");
  }

  @Test
  void changesThatThePipelineAsksForAreCounted() {
    Conversion lenient =
        new Conversion(
            "c",
            Type.decimal(5, 1),
            "decimal",
            List.of(),
            0,
            Conversion.Invalid.EMPTY,
            Conversion.Excess.ROUND,
            List.of());
    Converters converters = new Converters(UNDECLARED, null);
    assertThat(convert(converters, Type.TEXT, lenient, "1.25")).isEqualTo("1.3");
    assertThat(convert(converters, Type.TEXT, lenient, "soon")).isNull();
    assertThat(convert(converters, Type.TEXT, lenient, "1,234")).startsWith("[ambiguous-number]");
    assertThat(converters.notes())
        .containsExactly("c: 1 value was rounded", "c: 1 value was invalid, and left empty");
  }

  @Test
  void impliedDecimalsMoveThePoint() {
    Conversion cents =
        new Conversion(
            "c",
            Type.decimal(8, 2),
            "decimal",
            List.of(),
            2,
            Conversion.Invalid.REJECT,
            Conversion.Excess.REJECT,
            List.of());
    Converters converters = new Converters(UNDECLARED, null);
    assertThat(convert(converters, Type.TEXT, cents, "000150")).isEqualTo("1.50");
    assertThat(convert(converters, Type.TEXT, cents, "1.50")).contains("implied-decimals");
  }
}
