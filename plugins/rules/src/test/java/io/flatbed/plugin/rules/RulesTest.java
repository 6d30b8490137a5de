package io.flatbed.plugin.rules;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.testkit.Delivered;
import io.flatbed.testkit.PipelineTest;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RulesTest extends PipelineTest {
  private static final String TYPED =
      "  - map-headers: {unknown: keep, columns: {n: integer, price: 'decimal(8,2)', due: date,"
          + " seen: timestamp, name: text, none: integer}}";
  private static final String ROW =
      "n,price,due,seen,name,none,raw,Net (EUR)\n"
          + "3,0.10,2024-02-28,2024-02-28 17:00,Zoë👩,,\"1,234.5\",7\n";

  private void steps(String... steps) {
    feed.pipeline(INBOX, "steps:", String.join("\n", steps), TO_FILE);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      quoteCharacter = '`',
      textBlock =
          """
          n * price                                    ~ 0.30
          n * price == 0.3                             ~ true
          -n + 10 % 4                                  ~ -1
          ROUND(1 / n, 4)                              ~ 0.3333
          FLOOR(-price) + CEILING(price) + ABS(-n)     ~ 3
          MIN(n, price) + MAX(n, 5)                    ~ 5.10
          REAL(1.00070049034324)                       ~ 1.0007005
          TEXT(TIMESTAMP("2024-01-31"))                ~ 2024-01-31 00:00:00
          raw + 1                                      ~ 1235.5
          COLUMN("net (eur)") * 2                      ~ 14
          due >= "1 Feb 2024" && seen > due            ~ true
          ADD_DAYS(due, 2)                             ~ 2024-03-01
          DAYS_BETWEEN(due, DATE(seen)) + YEAR(due)    ~ 2024
          TODAY() > due                                ~ true
          LENGTH(name)                                 ~ 4
          UPPER(LEFT(name, 3)) + RIGHT(name, 1)        ~ ZOË👩
          SUBSTRING(REPLACE(name, 'o', 'oo'), 2, 2)    ~ oo
          CONCAT(name, none, '-', n)                   ~ Zoë👩-3
          MATCHES(name, 'Z.+') && STARTS_WITH(name, 'Z') ~ true
          MATCHES(raw, '\\d,\\d+\\.5') && MATCHES(raw, '\\\\d.*') ~ true
          EXTRACT(raw, '(\\d+)\\.') + EXTRACT('a\\\\b', '[^\\\\]$') ~ 234b
          IS_NULL(EXTRACT(name, '\\d'))                 ~ true
          LENGTH('a\\tb\\'') + LINE() + ROW_NUMBER()     ~ 7
          SPLIT(raw, ',', 2) + SPLIT(raw, '.', -1)     ~ 234.55
          IS_NULL(SPLIT(raw, ',', 3))                  ~ true
          INDEX_OF('👩ab', 'b') * 10 + INDEX_OF(name, 'x') ~ 30
          LTRIM(' a ') + RTRIM(' b ') + REVERSE(name)  ~ a  b👩ëoZ
          PAD_LEFT(n, 3, '0') + PAD_RIGHT(name, 2, '.') + PAD_RIGHT('a', 4, 'xy') ~ 003Zoë👩axyx
          REPEAT('ab', n) + REPEAT('c', -1)            ~ ababab
          ASCII('José Straße–Łø' + name)               ~ Jose Strasse-LoZoe?
          LEFT(SHA256('abc'), 8)                       ~ ba7816bf
          TRUNC(-2.79) + TRUNC(2.79, 1)                ~ 0.7
          ADD_MONTHS('2024-01-31', 1)                  ~ 2024-02-29
          FORMAT(-0.004, '0.00')                       ~ 0.00
          WEEKDAY(due)                                 ~ 3
          DATE(NOW()) == TODAY()                       ~ true
          FORMAT(due, 'd MMM yy') + FORMAT(seen, ' HH:mm') ~ 28 Feb 24 17:00
          FORMAT(price * 5, '000') + FORMAT(raw, ' 0.00') ~ 001 1234.50
          IN(n, 1, 3.0)                                ~ true
          IF(none > 1, 'a', 'b')                       ~ b
          COALESCE(none, n, 9)                         ~ 3
          IS_NULL(none + 1)                            ~ true
          none > 1 || n == 3                           ~ true
          none > 1 && n == 4                           ~ false
          IS_NULL(none > 1 && n == 3)                  ~ true
          IS_NULL(!(none == 1))                        ~ true
          """)
  void anExpressionGivesItsValue(String expression, String value) {
    steps(
        TYPED,
        "  - derive:\n      result: >-\n        " + expression,
        "  - map-headers: {unknown: ignore, columns: {result: text}}");
    feed.loads(ROW);
    assertThat(feed.text("out/a.csv")).isEqualTo("result\n" + value + "\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      textBlock =
          """
          n >                  ~ is not an expression
          LENGHT(n) > 1        ~ did you mean LENGTH?
          duee > 1             ~ did you mean due?
          FORMAT(due, "yyyy-mm") == "x" ~ write MM
          n == NULL            ~ IS_NULL
          due > 5              ~ due is date
          due > "soon"         ~ is not a date
          n + 1                ~ where boolean is needed
          LEFT(a) == "x"       ~ takes 2 arguments
          a < b                ~ both are text
          a.getClass() == 1    ~ feed.yaml:5
          """)
  void aWrongExpressionIsAMistakeBeforeARowMoves(String expression, String remedy) {
    feed.put("inbox/a.csv", "n,due,a,b\n");
    assertThat(
            feed.mistakes(
                INBOX,
                "steps:\n"
                    + "  - map-headers: {columns: {n: integer, due: date, a: text, b: text}}\n"
                    + "  - filter: '"
                    + expression
                    + "'",
                TO_FILE))
        .contains(remedy);
  }

  @Test
  void anUnknownResultPassesAssertAndFailsFilter() {
    steps("  - assert: {that: a > 0, message: must be positive}", "  - filter: b > 0");
    assertThat(feed.loads("a,b\n,1\n1,\n1,0\n").counts()).containsExactly(3, 1, 0, 2);
    assertThat(feed.rejects("a,b\n0,1\n").messages()).isEqualTo("must be positive");
  }

  @Test
  void aRowThatCannotBeWorkedOutIsBad() {
    steps("  - derive: {ratio: a / b}");
    assertThat(feed.rejects("a,b\n1,0\nx,1\n").problems())
        .containsExactly("2 b division-by-zero", "3 a not-a-number");
  }

  @Test
  void eachRuleReportsItsOwnFaultAndOnlyRequiredObjectsToNull() {
    steps(
        "  - check: {a: {required: true, min: 9, max: 10}, b: {max-length: 2, pattern: '[A-Z]+',"
            + " one-of: [NO, SE]}, c: {min: 2024-01-01}}");
    assertThat(
            feed.rejects("a,b,c\n10,NO,5 Mar 2024\n,NO,\n9,,\n8.5,Nor,2023-12-31\n100,SE,\n")
                .problems())
        .containsExactly(
            "3 a required",
            "5 a too-small",
            "5 b too-long",
            "5 b pattern",
            "5 b not-allowed",
            "5 c too-small",
            "6 a too-large");
  }

  @Test
  void uniqueKeepsTheFirstAndComparesValuesNotSpellings() {
    steps(
        "  - map-headers: {columns: {id: integer, note: text}}",
        "  - check: {id: {unique: true}}",
        "rejects: {allow: all}");
    Delivered result =
        feed.loads(
            "id,note\n7,first\n,a\n,b\n"
                + IntStream.range(10, 30_000).mapToObj(id -> id + ",x\n").collect(joining())
                + "007,second\n");
    assertThat(result.messages()).startsWith("\"7\" is also on line 2");
    assertThat(feed.text("out/a.csv")).contains("first").doesNotContain("second");
  }

  @Test
  void selectKeepsRenamesAndRepeatsColumns() {
    steps("  - select: {b: a, a: b, again: a}");
    feed.loads("a,b,c\n1,2,3\n");
    assertThat(feed.text("out/a.csv")).isEqualTo("b,a,again\n1,2,1\n");
  }

  @Test
  void setAndDeriveAddOrReplaceColumns() {
    steps("  - set: {from: '${file.name}', b: fixed}", "  - derive: {a: a * 2, c: a + 1}");
    feed.loads("A,b\n2,x\n");
    assertThat(feed.text("out/a.csv")).isEqualTo("A,b,from,c\n4,fixed,a.csv,5\n");
  }

  @Test
  void rowNumbersHaveNoGapWhereARecordIsBad() {
    feed.pipeline(
        INBOX,
        "rejects: {allow: 1}",
        "steps: [{filter: id % 2 == 1}, {derive: {n: ROW_NUMBER()}}, {assert: id != 3}]",
        TO_FILE);
    feed.loads(
        IntStream.rangeClosed(1, 20_000)
            .mapToObj(Integer::toString)
            .collect(joining("\n", "id\n", "\n")));
    assertThat(feed.text("out/a.csv")).startsWith("id,n\n1,1\n5,2\n").endsWith("\n19999,9999\n");
  }

  @Test
  void aRowCannotAskForEndlessPadding() {
    steps("  - derive: {t: 'REPEAT(\"ab\", n)'}");
    assertThat(feed.rejects("n\n2000000000\n").problems()).containsExactly("2 out-of-range");
  }

  @Test
  void maxDoesNotOrderNumbersAsText() {
    steps("  - derive: {most: 'MAX(a, b)'}");
    assertThat(feed.rejects("a,b\n1,y\n1,2\n9,10\n").problems())
        .containsExactly("4 untyped-numbers");
  }
}
