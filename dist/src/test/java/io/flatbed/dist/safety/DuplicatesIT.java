package io.flatbed.dist.safety;

import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.dist.support.DatabaseTest;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DuplicatesIT extends DatabaseTest {
  private static final String TWO = "id,amount\n1,100\n2,25";

  @BeforeEach
  void payments() {
    tables("payments (id int, amount int, day_of varchar(20))");
    appending("");
  }

  private void appending(String more) {
    feed.pipeline(
        "files: {path: inbox/*, archive: done/}",
        "source: csv",
        "sinks: [{table: payments}]",
        more);
  }

  private String rows() {
    return feed.sql("select count(*) from payments").get(0);
  }

  @Test
  void contentIsAppendedOnceUnderAnyNameUnlessForced() {
    feed.loads(TWO);
    feed.put("inbox/copy.csv", TWO);
    assertThat(feed.outcomes(0)).containsExactly("duplicate");
    feed.put("inbox/copy.csv", TWO);
    assertThat(feed.outcomes(0, "--force")).containsExactly("loaded");
    assertThat(rows()).isEqualTo("4");
    assertThat(feed.listing("done")).hasSize(3);
  }

  @Test
  void aLongerCopyOrAnotherPipelinesContentIsRejected() {
    feed.loads(TWO);
    assertThat(feed.rejects(TWO + "00\n" + "3,75\n".repeat(100)).problems())
        .containsExactly("longer-copy");
    appending("name: another");
    assertThat(feed.rejects(TWO).messages()).contains("--force");
    assertThat(rows()).isEqualTo("2");
  }

  @Test
  void aHeaderAloneIsNeitherADuplicateNorAStalledUpload() {
    feed.loads("id,amount\n");
    feed.loads("id,amount\n");
    feed.loads(TWO);
    assertThat(rows()).isEqualTo("2");
  }

  @Test
  void valuesFromTheFilesNameCountAsContent() {
    feed.pipeline(
        "files: {path: inbox/*, match: '(?P<day>\\d+)-.*'}",
        "source: csv",
        "steps: [{set: {day_of: '${file.day}'}}]",
        "sinks: [{table: payments}]");
    List.of("01-a.csv", "02-a.csv", "02-b.csv", "unmatched.csv")
        .forEach(name -> feed.put("inbox/" + name, TWO));
    assertThat(feed.outcomes(0)).containsExactly("loaded", "loaded", "duplicate");
  }

  @Test
  void aDryRunMeetsTheRealTableAndChangesNothing() {
    tables("made", "checked (id int check (id < 2), amount int)");
    feed.pipeline(
        "files: {path: inbox/*, archive: done/}",
        "source: csv",
        "sinks: [{table: checked}, {table: {name: made, create: true}}, {csv: out/a.csv}]",
        "rejects: {allow: 1}");
    feed.put("inbox/a.csv", TWO);
    assertThat(feed.run(0, "--dry-run").get(0).problems()).containsExactly("3 refused");
    assertThat(feed.sql("select count(*) from checked")).containsExactly("0");
    feed.cli("sql", "select * from made").exits(3);
    assertThat(feed.listing("."))
        .filteredOn(name -> name.endsWith(".csv") || name.endsWith(".jsonl"))
        .containsExactly("inbox/a.csv");
    assertThat(feed.outcomes(0)).containsExactly("partial");
  }
}
