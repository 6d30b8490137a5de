package io.flatbed.dist.projects;

import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.dist.support.FeedTest;
import io.flatbed.dist.support.Mailbox;
import io.flatbed.dist.support.Ports;
import io.flatbed.testkit.Delivered;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SendersIT extends FeedTest {
  private static final String TOP =
      """
      files: {path: inbox/*.csv, match: '(?P<clinic>[A-Za-z]+).*', archive: archive/}
      senders: {file: clinics.csv, key: clinic}
      source: {csv: {delimiter: '${sender.mark}'}}
      formats: {dates: '${sender.dates}'}
      rejects: {allow: 1, path: 'rejects/${file.name}'}
      steps: [{map-headers: {columns: {born: date, id: integer}}}]
      sinks: [{table: {name: t, create: true}}]
      """;

  @BeforeEach
  void twoClinics() {
    feed.put(
        "clinics.csv",
        "\uFEFFclinic,dates,mark,mail\r\n"
            + "oslo,day-first,;,a@example.com; b@example.com\r\n"
            + "Boston , month-first,,\r\n"
            + ",,,\r\n");
    feed.pipeline(TOP);
  }

  @Test
  void theSameRowsFromTwoSendersAreEachReadTheirOwnWay() {
    feed.put("inbox/oslo.csv", "id;born\n1;05/06/2001\n");
    feed.put("inbox/BOSTON.csv", "id,born\n1,05/06/2001\n");
    feed.put("inbox/oslo2.csv", "id;born\n1;05/06/2001\n");
    feed.put("inbox/paris.csv", "id,born\n1,05/06/2001\n");
    List<Delivered> results = feed.run(1);
    assertThat(results)
        .map(Delivered::outcome)
        .containsExactly("loaded", "loaded", "duplicate", "rejected");
    assertThat(results.get(3).problems()).containsExactly("unknown-sender");
    assertThat(feed.sql("select born from t order by 1"))
        .containsExactly("2001-05-06", "2001-06-05");
  }

  @Test
  void eachSenderHearsOfItsOwnFilesAloneEvenOnALaterRun() throws Exception {
    int port = Ports.free();
    feed.pipeline(
        TOP,
        Mailbox.notifier(port, "security: none, when: rejected")
            .replace("business@example.com", "['${sender.mail}']"));
    for (String clinic : List.of("oslo", "paris")) {
      feed.put("inbox/" + clinic + ".csv", "id;born\nx;x\ny;y\n");
    }
    assertThat(feed.cli("check").exits(2).err()).contains("clinics.csv:3");

    feed.put("clinics.csv", feed.text("clinics.csv").replace("first,,", "first,,c@example.com"));
    feed.run(3);
    try (Mailbox mailbox = new Mailbox(port)) {
      feed.run(1);
      assertThat(mailbox.subjects())
          .containsExactly("oslo.csv was rejected", "oslo.csv was rejected");
      assertThat(mailbox.messages().get(0).getHeader("To", ","))
          .isEqualTo("a@example.com, b@example.com");
    }
  }

  @Test
  void correctionsAreReadAsTheirSendersAndNoOthers() {
    feed.put("inbox/oslo.csv", "id;born\n1;05/06/2001\nx;07/08/2001\n");
    feed.run(0);
    String corrected = feed.text("rejects/oslo.csv").replaceFirst("(?m)(^|,)x,", "$12,");
    feed.put("inbox/boston.csv", corrected);
    assertThat(feed.run(1).get(0).messages()).contains("another sender");
    feed.delete("inbox/boston.csv");
    feed.put("inbox/oslo-corrected.csv", corrected);
    assertThat(feed.outcomes(0)).containsExactly("loaded");
    assertThat(feed.sql("select born from t order by 1"))
        .containsExactly("2001-06-05", "2001-08-07");
  }

  @Test
  void mistakesAreAtTheirLines() {
    assertThat(feed.mistakes(TOP.replace("sender.dates", "sender.date")))
        .contains("feed.yaml:4", "sender.dates");
    assertThat(feed.mistakes(TOP.replace("name: t", "name: '${sender.clinic}'")))
        .contains("same tables");
    assertThat(feed.mistakes(TOP.replace("<clinic>", "<other>"))).contains("group of files.match");
    Map.of(
            "clinic;dates\noslo;day-first\n", "with commas",
            "clinic,dates,mark\noslo,day-first,\nOSLO,day-first,\n", "clinics.csv:3",
            "clinic,dates,mark\noslo,day-first,\nrome,week-first,\n", "clinics.csv:3",
            "clinic,dates,mark\n", "no senders")
        .forEach(
            (senders, cause) -> {
              feed.put("clinics.csv", senders);
              assertThat(feed.mistakes(TOP)).contains(cause);
            });
  }

  @Test
  void aNameInAnotherCaseIsTheSameSender() {
    feed.put("inbox/oslo1.csv", "id;born\n1;05/06/2001\n");
    feed.put("inbox/OSLO2.csv", "id;born\n1;05/06/2001\n");
    assertThat(feed.outcomes(0)).containsExactly("loaded", "duplicate");
  }

  @Test
  void oneSendersFileDoesNotOvertakeAnothers() {
    feed.pipeline(TOP.replace("create: true", "create: true, mode: upsert, key: id"));
    feed.put("inbox/paris.csv", "id,born\n1,05/06/2001\n");
    feed.put("inbox/oslo.csv", "id;born\n2;05/06/2001\n");
    assertThat(feed.outcomes(1)).containsExactly("rejected", "loaded");

    feed.put("clinics.csv", feed.text("clinics.csv") + "paris,day-first,,\n");
    assertThat(feed.outcomes(0)).containsExactly("loaded");
  }
}
