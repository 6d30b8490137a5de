package io.flatbed.dist.flows;

import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.dist.support.FeedTest;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BranchesIT extends FeedTest {
  private static final String ORDERS = "id,country,amount\n1,US,5\n2,CA,10\n3,US,100\n4,,1\n";

  private List<String> ids(String file) {
    return feed.text("out/" + file + ".csv")
        .lines()
        .skip(1)
        .map(line -> line.replaceFirst(",.*", ""))
        .toList();
  }

  @Test
  void otherwiseTakesWhatNoConditionDid() {
    feed.pipeline(
        INBOX,
        """
        sinks:
          - csv: {path: out/rest.csv, when: otherwise}
          - csv: {path: out/us.csv, when: country == "US"}
          - csv: {path: out/large.csv, when: amount >= 10}
          - csv: out/all.csv
        """);
    assertThat(feed.loads(ORDERS).counts()).containsExactly(4, 4, 0, 0);
    assertThat(Stream.of("rest", "us", "large", "all").map(file -> String.join("", ids(file))))
        .containsExactly("4", "13", "23", "1234");
  }

  @Test
  void aRecordThatNoSinkTakesIsFiltered() {
    feed.pipeline(
        INBOX,
        "sinks: [{csv: {path: out/us.csv, when: country == \"US\", steps: [{distinct:"
            + " country}]}}]");
    assertThat(feed.loads(ORDERS).counts()).containsExactly(4, 1, 0, 3);
  }

  @Test
  void aRecordThatIsBadInOneBranchReachesNone() {
    feed.pipeline(
        INBOX,
        """
        rejects: {allow: 2}
        sinks:
          - table: {name: t, create: true}
          - csv: {path: out/sum.csv, steps: [{aggregate: {columns: {total: SUM(amount)}}}]}
          - csv: {path: out/early.csv, steps: [{check: {country: {required: true}}}]}
          - csv: {path: out/late.csv, steps: [{sort: id desc}, {assert: amount < 50}]}
        """);
    assertThat(feed.loads(ORDERS).problems()).containsExactly("4 assert", "5 country required");
    assertThat(feed.sql("select id from t")).containsExactly("1", "2");
    assertThat(Stream.of("sum", "early", "late").map(file -> String.join("", ids(file))))
        .containsExactly("15", "12", "21");
  }

  @Test
  void previewShowsEachBranch() {
    feed.pipeline(
        INBOX,
        """
        sinks:
          - csv: {path: out/ca.csv, when: country == "CA"}
          - csv: {path: out/sum.csv, steps: [{aggregate: {columns: {total: SUM(amount)}}}]}
        """);
    feed.put("inbox/a.csv", ORDERS);
    assertThat(feed.cli("preview").exits(0).out())
        .containsSubsequence(
            "to csv on line 4, when country", "CA", "to csv on line 5", "total", "116")
        .doesNotContain("US");
    assertThat(feed.listing("out")).isEmpty();
  }

  @Test
  void correctionsDoNotOverwriteASum() {
    feed.pipeline(
        INBOX,
        "rejects: {allow: 1, path: bad.csv}",
        "sinks: [{table: {name: t, create: true, mode: upsert, key: k, steps: [{aggregate: {by: k,"
            + " columns: {total: SUM(v)}}}]}}]");
    feed.loads("k,v\nN,100\nN,x\n");
    assertThat(feed.rejects(feed.text("bad.csv").replace(",x,", ",5,")).problems())
        .containsExactly("would-replace");
    assertThat(feed.sql("select total from t")).containsExactly("100");
  }

  @Test
  void badRecordsNeedATableOfTheirOwn() {
    assertThat(feed.mistakes(INBOX, "rejects: {table: T}", "sinks: [{table: t}]"))
        .contains("is also a sink's");
  }
}
