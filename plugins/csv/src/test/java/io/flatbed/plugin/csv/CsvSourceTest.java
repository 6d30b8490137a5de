package io.flatbed.plugin.csv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.flatbed.testkit.Delivered;
import io.flatbed.testkit.PipelineTest;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class CsvSourceTest extends PipelineTest {
  private static final String CLEAN = "id,name,amount\n1,Zoë,12.5\n2,\"Oak, \"\"Jr\"\"\",20\n";
  private static final String BARE = "id,name\n1,Zoë\n2,Oak\n";

  private void source(String options, String... more) {
    feed.pipeline(
        "files: inbox/*\nsource: {csv: {" + options + "}}", TO_FILE, String.join("\n", more));
  }

  static Stream<Arguments> savedForms() {
    return Stream.of(
        arguments("", "\uFEFF\"id\",\"name\"\r\n\"1\",\"Zoë\"\r\n\"2\",\"Oak\""),
        arguments("", BARE.replace("\n", "\r")),
        arguments("", BARE.replace(',', ';')),
        arguments("", BARE.replace(',', '\t')),
        arguments("", BARE.replace(',', '|')),
        arguments("", "sep=:\r\n" + BARE.replace(',', ':')),
        arguments("", "March report,\n,\n" + BARE),
        arguments("", "Report for March, 2024\n" + BARE.replace(',', ';')),
        arguments("", "# made by hand\n" + BARE),
        arguments("", "\n\nid,name\n1,Zoë\n , \n\n2,Oak\n,\n\u001a"),
        arguments("", BARE.replace("\n", ",\n")),
        arguments("", "id,name\n1,Zoë,\n2,Oak,\n"),
        arguments("", "id,name,\n1,Zoë\n2,Oak\n"),
        arguments("", "id, \"name\"\n1,  \"Zoë\" \n2, \"Oak\"\n"),
        arguments("skip: 2", "a \"title\nand, more\n" + BARE),
        arguments("skip-footer: 2", BARE + "Total,2\n\nEnd of report\n"),
        arguments("comment: '#'", "id,name\n#x,\"\n1,Zoë\n2,Oak\n# end\n"),
        arguments("delimiter: '||'", BARE.replace(",", "||")),
        arguments("quote: \"'\"", BARE.replace("Oak", "'Oak'")),
        arguments("header: [id, name]", "1;Zoë\n2;Oak\n"));
  }

  @ParameterizedTest
  @MethodSource("savedForms")
  void aFileAsItIsSavedReadsLikeACleanOne(String options, String content) {
    source(options);
    assertThat(feed.loads(content).counts()).containsExactly(2, 2, 0, 0);
    assertThat(feed.text("out/a.csv")).isEqualTo(BARE);
  }

  static Stream<Arguments> faults() {
    return Stream.of(
        arguments("", "empty", "empty"),
        arguments("\uFEFF\n \n", "empty", "empty"),
        arguments(BARE + "Total,3\n", "4 totals-row", "totals: skip"),
        arguments(BARE + BARE, "4 repeated-header", "joined"),
        arguments("a,b,c,\n1,2,3,\n4,5,\n7,8,9,\n", "3 too-few-fields", "short-rows"),
        arguments("a,b,\n1,2,\n4,5,6\n", "3 too-many-fields", "no header"),
        arguments("a,b\n1,\"say \\\"hi\\\"\"\n", "2 broken-quote", "escape"),
        arguments("a,b\n1,\"Big\" pipe\n", "2 broken-quote", "quote: \"\""),
        arguments("a;b,c\n1;2,3\n", "ambiguous-delimiter", "delimiter"),
        arguments("Staff\nname,town\n", "2 too-many-fields", "skip"),
        arguments("i\0d\0\n\0", "encoding", "UTF-16LE"),
        arguments("PK\3\4....[Content_Types].xml", "not-text", "workbook"),
        arguments("<!DOCTYPE html>\n<html>", "not-text", "web page"));
  }

  @ParameterizedTest
  @MethodSource("faults")
  void aFaultIsNamedWithItsRemedy(String content, String problem, String remedy) {
    source("");
    Delivered result = feed.rejects(content);
    assertThat(result.problems()).containsExactly(problem);
    assertThat(result.messages()).contains(remedy);
  }

  @Test
  void decimalCommasAreNotTakenForDelimiters() {
    source("");
    feed.loads("amount\n1,5\n2,75\n");
    assertThat(feed.text("out/a.csv")).isEqualTo("amount\n\"1,5\"\n\"2,75\"\n");
    source("header: false");
    feed.loads("1,5;2,5\n3,5;4,5\n");
    assertThat(feed.text("out/a.csv"))
        .isEqualTo("column_1,column_2\n\"1,5\",\"2,5\"\n\"3,5\",\"4,5\"\n");
  }

  @Test
  void aBrokenRowHarmsOnlyItself() {
    source("", "rejects: {allow: all}");
    Delivered result =
        feed.loads("id,firm\n1,5\" pipe\n2\n3,a,b\n4,\"Cog\n5,\"Dyn\"\n6,\"x\"y\n7,Ely\n");
    assertThat(result.problems())
        .containsExactly(
            "3 too-few-fields", "4 too-many-fields", "5 broken-quote", "7 broken-quote");
    assertThat(feed.text("out/a.csv")).isEqualTo("id,firm\n1,\"5\"\" pipe\"\n5,Dyn\n7,Ely\n");
  }

  @Test
  void aQuoteThatNeverClosesCostsOneLineOfALargeFile() {
    source("", "rejects: {allow: 1}", "limits: {record-size: 1000}");
    assertThat(feed.loads("id,firm\n0,\"open\n" + "1,closed\n".repeat(50_000)).counts())
        .containsExactly(50_001, 50_000, 1, 0);
  }

  @Test
  void declaredEscapesAndShortRowsAreRead() {
    source("escape: '\\', short-rows: pad");
    feed.loads("id,name,amount\n1,Zoë,12.5\n2,\"Oak, \\\"Jr\\\"\",20\n3,a\\,b\n");
    assertThat(feed.text("out/a.csv")).isEqualTo(CLEAN + "3,\"a,b\",\n");
  }

  @Test
  void anotherEncodingMustBeDeclared() {
    source("");
    feed.put("inbox/a.csv", CLEAN.getBytes(ISO_8859_1));
    assertThat(feed.run(1).get(0).messages())
        .contains("line 2 is not UTF-8", "encoding: windows-1252");
    source("encoding: windows-1252");
    feed.run(0);
    assertThat(feed.text("out/a.csv")).isEqualTo(CLEAN);
  }
}
