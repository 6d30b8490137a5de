package io.flatbed.plugin.csv;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.flatbed.testkit.PipelineTest;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Rows that other programs write among the data. */
class NotDataTest extends PipelineTest {
  private static final String TWO = "id,name\n1,Ash\n2,Elm\n";
  private static final String ONE = "id\n1\n2\n";
  private static final String SALES =
      "region,qty\nNorth,5\nNorth,7\nNorth Total,12\nSouth,1\nSubtotal,1\nGrand Total,13\n";

  private void source(String options) {
    feed.pipeline("files: inbox/*\nsource: {csv: {" + options + "}}", TO_FILE);
  }

  static Stream<Arguments> leftOut() {
    return Stream.of(
        arguments(
            "",
            "id,name\r\n"
                + "--,----\r\n"
                + "1,Ash\r\n"
                + "2,Elm\r\n\r\n"
                + "(2 rows affected)\r\n\r\n"
                + "Completion time: 2024-01-31T17:00:00\r\n",
            TWO),
        arguments(
            "",
            "Changed database context to 'x'.\n"
                + "id,name\n"
                + "--,----\n"
                + "1,Ash\n"
                + "2,Elm\n"
                + "(2 row(s) affected)\n",
            TWO),
        arguments("", "id|name\n--+----\n1|Ash\n2|Elm\n(2 rows)\n", TWO),
        arguments("", "id\n--\n1\n2\n\n(2 Zeilen betroffen)\n", ONE),
        arguments("", "id\n----------\n1\n2\n\n2 rows selected.\n", ONE),
        arguments(
            "", "#TYPE System.Data.DataRow\n\"id\",\"name\"\n\"1\",\"Ash\"\n\"2\",\"Elm\"\n", TWO),
        arguments("", "#TYPE Selected.System.IO.FileInfo\n\"id\"\n\"1\"\n\"2\"\n", ONE),
        arguments("", "=\"id\",=\"name\"\n1,Ash\n2,Elm\n", TWO),
        arguments("footer: 'Prices .*|End'", TWO + "Prices exclude tax, fees\n\nEnd,\n", TWO),
        arguments("footer: 'Prices .*'", TWO, TWO),
        arguments("footer: 'x'", ONE + "x\n".repeat(20_000), ONE),
        arguments("label-rows: skip", "id,name\n(no),\n1,Ash\n2,Elm\n", TWO),
        arguments("label-rows: skip", "id,name\n1,Ash\nID,Name\n2,Elm\n", TWO),
        arguments(
            "",
            "Changed database context to 'x'.\n"
                + "id\n"
                + "--\n"
                + "1\n"
                + "2\n"
                + "Warning: Null value is eliminated by an aggregate.\n\n"
                + "(2 rows affected)\n",
            ONE),
        arguments("totals: skip", SALES, "region,qty\nNorth,5\nNorth,7\nSouth,1\n"));
  }

  @ParameterizedTest
  @MethodSource("leftOut")
  void whatIsSurelyNoDataIsLeftOut(String options, String content, String expected) {
    source(options);
    feed.loads(content);

    assertThat(feed.text("out/a.csv")).isEqualTo(expected);
  }

  static Stream<Arguments> bad() {
    return Stream.of(
        arguments("part,length,mass\n,mm,kg\nA,10,1.5\n", List.of("2 second-header")),
        arguments("length\nmm\n10\n20\n", List.of("2 second-header")),
        arguments("name,qty,price\nNom,Nombre,Prix\nA,1,2\nB,3,4\n", List.of("2 second-header")),
        arguments(
            "Page,Views\n/a,10\n\nDay,Views\n0,15\n", List.of("4 second-table", "5 second-table")),
        arguments(
            "Page,Views\n/a,10\n\nBy day,\nDay,Users\nMon,15\n",
            List.of("4 not-data", "5 second-table", "6 second-table")),
        arguments(ONE + "\nname\nAsh\n", List.of("5 second-table", "6 second-table")),
        arguments(TWO + "name,id\nOak,3\n", List.of("4 second-table", "5 second-table")),
        arguments("name,city,\nAda,Oslo,\nname,city,\nBo,Rome,\n", List.of("3 repeated-header")),
        arguments("name\nAda\nname\nBo\n", List.of("3 repeated-header")),
        arguments(TWO + "\uFEFF\"id\",\"name\"\r\n3,Oak\n", List.of("4 repeated-header")),
        arguments("name,n\nAda,1\n\nSource: a survey,\n", List.of("4 not-data")),
        arguments(
            "region,name,n\nN,a,5\nN,b,6\nN,Total,11\nS,c,1\nS,Subtotal,1\nSum,,12\n",
            List.of("4 totals-row", "6 totals-row", "7 totals-row")),
        arguments("date,temp\n,degC\n2024-01-01,5\n", List.of("2 second-header")),
        arguments("Name,Amount\nNom,Montant\nA,5\nB,6\n", List.of("2 second-header")),
        arguments("id,name,city,n\n1,Ann,Rome,5\n2,\",\",6\n", List.of("3 stray-quote")),
        arguments(TWO + "Prices exclude tax,\n", List.of("4 not-data")),
        arguments("name\nAda\n(1 row affected)\nBo\n", List.of("3 not-data")),
        arguments(TWO + "\n(3 rows affected)\n", List.of("row-count")),
        arguments(SALES, List.of("4 totals-row", "6 totals-row", "7 totals-row")),
        arguments(
            "id,city,amount\n1,Boston,10\n2,\",20\n3,\",30\n4,Denver,40\n",
            List.of("3 stray-quote")),
        arguments(
            "id,item,n\r\n1,\"Big pipe,10\r\n2,Valve,20\r\n3,Pipe 5\",30",
            List.of("2 stray-quote")),
        arguments("name,city\nAda,Oslo\nBo,\"\nCy,\"\n", List.of("3 stray-quote")),
        arguments(
            "id,item,n\r\n1,\"Big pipe,10\r\n2,Val\nve,20\r\n3,Pipe 5\",30\r\n",
            List.of("2 stray-quote")),
        arguments("city\nOslo\n\"\n\"\nRome\n", List.of("3 stray-quote")));
  }

  @ParameterizedTest
  @MethodSource("bad")
  void whatMayBeNoDataIsABadRow(String content, List<String> problems) {
    source("");

    assertThat(feed.rejects(content).problems()).isEqualTo(problems);
  }

  static Stream<Arguments> data() {
    return Stream.of(
        arguments("", "id,address,amount\n1,\"Main St, Apt 1\nBoston, MA\",10\n2,Oak,20\n", 2),
        arguments("", "name,note\nAda,\"Dear Bo,\nthanks, and bye\"\n", 1),
        arguments("", "id,note,n\r\n1,\"a,10\n2,b\",20\r\n", 1),
        arguments("multiline: true", "id,note,n\n1,\"a,10\n2,b\",20\n", 1),
        arguments("", "note\n\"two\nlines\"\n", 1),
        arguments("", "firm,country,n\nTotal,France,5\nColgate Total,US,3\nAsh,UK,1\n", 3),
        arguments("", "name,age\nAda,unclear\nBo,5\nCy,6\n", 3),
        arguments("", "name,a,b\nAda,NULL,n/a\nBo,5,1\nCy,6,2\n", 3),
        arguments("", "name,age\n-,-\nBo,5\n\nCy,6\n", 3),
        arguments("", "key,value\r\r\na,1\r\r\nb,2\r\r\nc,3\r\r\nkey,x\r\r\n", 4),
        arguments("totals: keep", SALES, 6),
        arguments("totals: skip", "brand,n\nColgate,5\nColgate Total,60\nTotal,6\nCrest,7\n", 4),
        arguments("", "name,score\nAnn,5\nBob,6\n\nCy,absent\nDi,7\n\nEd,\n", 5),
        arguments("label-rows: keep", "name\nAda\nname\n", 2));
  }

  @ParameterizedTest
  @MethodSource("data")
  void whatOnlyLooksLikeItLoads(String options, String content, int records) {
    source(options);

    assertThat(feed.loads(content).counts()).containsExactly(records, records, 0, 0);
  }

  @Test
  void aNoteSaysWhatWasLeftOut() {
    source("skip-footer: 1, totals: skip");

    assertThat(feed.loads("id,n\n1,5\nTotal,5\n2,6\n").texts("/notes"))
        .containsExactlyInAnyOrder(
            "left out as a footer: line 4 \"2,6\"", "left out as totals or labels: line 3");
  }

  @Test
  void aStrayRowIsFoundWhereverTheBuffersEnd() {
    source("totals: skip");
    String groups =
        IntStream.range(0, 30_000)
            .mapToObj(n -> "g" + n + ",1\ng" + n + " Total,1\n")
            .collect(joining("", "group,n\n", ""));

    assertThat(feed.loads(groups).counts()).containsExactly(30_000, 30_000, 0, 0);
  }

  @Test
  void aShortLastRowIsNeverAdvisedToBePaddedOrCountedOff() {
    source("");

    assertThat(feed.rejects(TWO + "End of report\n").messages())
        .contains("with footer")
        .doesNotContain("skip-footer", "short-rows");
  }
}
