package io.flatbed.dist.projects;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Document;

/** The command test. */
class ProjectTestsIT extends ProjectTest {

  @Test
  void nothingOutsideTheCopyIsReadWrittenOrCalled(@TempDir Path outside) throws IOException {
    try (Hook hook = new Hook()) {
      project(
          "defaults:",
          "  connections: {dwh: {url: 'jdbc:postgresql://127.0.0.1:1/x', password:"
              + " '${secret:none}'}, partner: {url: 'sftp://u@127.0.0.1:1', key: k}}",
          "  notify: [{webhook: {url: '"
              + hook.url()
              + "', when: loaded}}, {webhook: '${secret:none}'}]");
      named(
          "a",
          """
          files: {path: 'partner:/out/*.pgp', archive: OUT/archive/, settle: 1h, expect: 5, decrypt: /none.asc}
          due: '* * * * *'
          source: csv
          steps: [{lookup: {connection: dwh, table: words, match: {n: n}, take: {word: word}}}]
          sinks:
            - table: {connection: dwh, name: t, create: true}
            - csv: {path: 'partner:/in/${time:yyyyMMdd}.csv.pgp', encrypt: /none.asc}
            - csv: ../../../up.csv
            - csv: {path: ../out/all.csv, append: true}
          """
              .replace("OUT", outside.toString()));
      loading("b");
      task("c", "needs: a");
      named("d", "needs: b\nrun: {sql: select * from b}");
      feed.put("inbox/b/waiting.csv", "id\n1\n");
      feed.put("out/all.csv", "n,word\n0,older\n");
      feed.put(
          "tests/one/setup.sql",
          "create table words (n int, word varchar(9)); insert into words values (1, 'one'); create"
              + " table b (id int)");
      feed.put("tests/one/partner/out/a.csv.pgp", "n\n1\n");
      feed.put("tests/one/expected/tables/t.csv", "WORD\r\none\r\n");
      feed.put("tests/one/expected/tables/b.csv", "id\n");
      for (String output : List.of("partner/in/~.csv.pgp", "up.csv", "out/all.csv")) {
        feed.put("tests/one/expected/files/" + output, "n,word\n1,one\n");
      }
      feed.put("tests/one/expected/files" + outside + "/archive/a.csv.pgp", "n\n1\n");
      List<String> before = feed.listing(".");

      assertThat(cli("test").exits(0).out()).isEqualTo("one: passed\n1 passed, 0 failed\n");
      assertThat(feed.listing(".")).isEqualTo(before);
      assertThat(outside).isEmptyDirectory();
      assertThat(hook.posts).isEmpty();
    }
  }

  @Test
  void eachDifferenceIsShownAndReported() throws Exception {
    loading("people");
    named(
        "out",
        "needs: people\n"
            + "source: {query: select id from people order by id}\n"
            + "sinks: {csv: ../out.csv}");
    Map<String, String> expectations =
        Map.of(
            "rows/expected/tables/people.csv", "id\n1\n1\n<3&\1\n",
            "column/expected/tables/people.csv", "idd\n1\n2\n",
            "table/expected/tables/persons.csv", "id\n",
            "line/expected/files/out.csv", "id\n1\n",
            "ends/expected/files/out.csv", "id\r\n1\r\n2\r\n",
            "absent/expected/files/other.csv", "",
            "stray/expected/people.csv", "id\n",
            "broken/setup.sql", "create tabel",
            "good/expected/tables/people.csv", "id\n2\n1\n");
    expectations.forEach(
        (file, text) -> {
          feed.put("tests/" + file, text);
          feed.put("tests/" + file.replaceFirst("/.*", "/inbox/people/a.csv"), "id\n1\n2\n");
        });
    feed.put("tests/rejected/inbox/people/a.csv", "id\nx\n");
    feed.put("tests/rejected/expected/tables/people.csv", "id\n1\n");
    Path report = feed.folder.resolve("reports/junit.xml");

    assertThat(cli("test", "--junit", report.toString()).exits(1).out())
        .contains(
            "- 1\n",
            "+ 2\n",
            "did you mean id",
            "persons",
            "line 3 differs",
            "not their ends",
            "no such file",
            "compared with nothing",
            "tabel",
            "people was rejected: a.csv:2",
            "1 passed, 9 failed");
    Document xml =
        DocumentBuilderFactory.newDefaultInstance().newDocumentBuilder().parse(report.toFile());
    assertThat(
            List.of(
                xml.getElementsByTagName("testcase").getLength(),
                xml.getElementsByTagName("failure").getLength()))
        .containsExactly(10, 9);
  }

  @Test
  void aDeliveryThatFailsFailsItsTest() {
    named("a", "run: {sql: select * from none}");
    assertThat(cli("test").exits(2).err()).contains("no tests");
    feed.put("tests/one/readme", "");
    assertThat(cli("test").exits(1).out()).contains("a failed");
  }

  @Test
  void aTestCannotPassOnNothingOrOnAnEarlierOutput() {
    named("a", "files: ../inbox/*.csv\nsource: csv\nsinks: [{csv: '${file.stem}_out.csv'}]");
    feed.put("inbox/x.csv", "n\n1\n");
    run(0);
    feed.put("tests/empty/expect/tables/t.csv", "n\n1\n");
    feed.put("tests/stale/expected/files/feeds/x_out.csv", feed.text("feeds/x_out.csv"));
    assertThat(cli("test").exits(1).out()).contains("expects nothing", "there is no such file");
  }
}
