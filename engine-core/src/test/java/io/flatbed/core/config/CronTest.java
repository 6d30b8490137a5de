package io.flatbed.core.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CronTest {
  private static final ZoneId OSLO = ZoneId.of("Europe/Oslo");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0 7 * * mon-fri | 2026-01-02T07:00+01:00 | 2026-01-05T07:00+01:00 2026-01-06T07:00+01:00
          */20 9,17 * * * | 2026-01-01T09:30+01:00 | 2026-01-01T09:40+01:00 2026-01-01T17:00+01:00
          0 0 L * *       | 2024-01-31T00:00+01:00 | 2024-02-29T00:00+01:00 2024-03-31T00:00+01:00
          0 0 29 feb *    | 2096-03-01T00:00+01:00 | 2104-02-29T00:00+01:00 2108-02-29T00:00+01:00
          0 0 13 * 5      | 2026-01-08T00:00+01:00 | 2026-01-09T00:00+01:00 2026-01-13T00:00+01:00
          0 0 * * sat-sun | 2026-01-01T00:00+01:00 | 2026-01-03T00:00+01:00 2026-01-04T00:00+01:00
          @weekly         | 2026-01-01T00:00+01:00 | 2026-01-04T00:00+01:00 2026-01-11T00:00+01:00
          30 2 * * *      | 2026-03-28T12:00+01:00 | 2026-03-29T03:00+02:00 2026-03-30T02:30+02:00
          0,30 2,3 * * *  | 2026-03-29T01:00+01:00 | 2026-03-29T03:00+02:00 2026-03-29T03:30+02:00
          30 2 * * *      | 2026-10-24T12:00+02:00 | 2026-10-25T02:30+02:00 2026-10-26T02:30+01:00
          30 * * * *      | 2026-10-25T02:00+02:00 | 2026-10-25T02:30+02:00 2026-10-25T03:30+01:00
          """)
  void eachTimeComesOnce(String text, OffsetDateTime from, String expected) {
    Cron cron = Cron.parse(text);
    Instant first = cron.after(from.toInstant(), OSLO);
    Instant second = cron.after(first, OSLO);
    assertThat(OffsetDateTime.ofInstant(first, OSLO) + " " + OffsetDateTime.ofInstant(second, OSLO))
        .isEqualTo(expected);
    assertThat(cron.before(second, OSLO)).isEqualTo(first);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "07:00",
        "0 0 7 * * *",
        "60 * * * *",
        "0 5-2 * * *",
        "*/0 * * * *",
        "0 0 30 2 *",
        "0 0 * * fry",
        "0,,1 * * * *",
        "0 0 0 * *"
      })
  void whatIsNoTimeIsRefused(String text) {
    assertThatThrownBy(() -> Cron.parse(text)).isExactlyInstanceOf(IllegalArgumentException.class);
  }
}
