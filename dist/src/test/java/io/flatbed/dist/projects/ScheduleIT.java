package io.flatbed.dist.projects;

import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.dist.support.Mailbox;
import io.flatbed.dist.support.Ports;
import io.flatbed.dist.support.Product;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A project under watch, by a clock that the test moves. */
class ScheduleIT extends ProjectTest {

  @BeforeEach
  void inOslo() {
    project("defaults: {zone: Europe/Oslo}");
    task("tick", "schedule: '* * * * *'");
  }

  /** Moves the clock, and waits until the watch has been round since. */
  private void pass(Watcher watcher, String instant) {
    Product.eventually(
        "the watch has begun",
        () -> Files.exists(feed.folder.resolve(".flatbed/pipelines/tick/timetable.json")));
    long ticks = watcher.count("tick loaded");
    clock.set(instant);
    watcher.await("tick loaded", (int) ticks + 1);
  }

  @Test
  void aTimeThatTheClocksSkipOrRepeatRunsOnce() {
    task("nightly", "schedule: 30 2 * * *");
    task("tick", "schedule: '* * * * *'", "needs: nightly", "zone: UTC");
    clock.set("2025-03-30T00:50:00Z");
    try (Watcher watcher = new Watcher()) {
      pass(watcher, "2025-03-30T00:59:00Z");
      assertThat(runsOf("nightly")).isZero();
      pass(watcher, "2025-03-30T01:00:01Z");
      pass(watcher, "2025-03-30T01:31:00Z");
      assertThat(runsOf("nightly")).isOne();

      pass(watcher, "2025-10-26T00:00:00Z");
      assertThat(runsOf("nightly")).as("all that were missed run once").isEqualTo(2);
      pass(watcher, "2025-10-26T00:31:00Z");
      pass(watcher, "2025-10-26T01:31:00Z");
      assertThat(runsOf("nightly")).isEqualTo(3);
    }
    clock.set("2025-10-29T12:00:00Z");
    try (Watcher watcher = new Watcher()) {
      watcher.await("tick loaded");
      assertThat(runsOf("nightly")).isEqualTo(4);
    }
  }

  @Test
  void aScheduledFeedLeavesItsFilesUntilItsTime() {
    loading("people", "schedule: 0 7 * * *");
    feed.put("inbox/people/a.csv", "id\n1\n");
    clock.set("2025-01-01T05:00:00Z");
    try (Watcher watcher = new Watcher()) {
      pass(watcher, "2025-01-01T05:58:00Z");
      assertThat(watcher.count("people")).isZero();
      clock.set("2025-01-01T06:00:00Z");
      watcher.await("people loaded");
    }
  }

  @Test
  void aTaskRunsOnceAfterItsNeedsHaveLoadedAll() {
    loading("people");
    task("first", "needs: people");
    task("second", "needs: [people, first]");
    IntStream.range(0, 3)
        .forEach(file -> feed.put("inbox/people/" + file + ".csv", "id\n" + file + "\n"));
    try (Watcher watcher = new Watcher()) {
      watcher.await("second loaded");
      assertThat(watcher.said)
          .filteredOn(line -> line.endsWith("loaded") && !line.startsWith("tick"))
          .containsExactly(
              "people loaded", "people loaded", "people loaded", "first loaded", "second loaded");
    }
    try (Watcher watcher = new Watcher()) {
      feed.put("inbox/people/same.csv", "id\n1\n");
      watcher.await("people duplicate");
      feed.put("inbox/people/new.csv", "id\n9\n");
      watcher.await("second loaded");
    }
    assertThat(List.of(runsOf("first"), runsOf("second"))).containsOnly(2);
  }

  @Test
  void aLateFeedIsToldOfOnceAndTheSenderIsBlamed() throws Exception {
    try (Mailbox mailbox = new Mailbox(Ports.free())) {
      loading("people", "due: 0 7 * * *", Mailbox.notifier(mailbox.port(), "security: none"));
      loading("orders", "needs: people");
      feed.put("inbox/people/a.csv", "id\n1\n");
      Files.setLastModifiedTime(feed.folder.resolve("inbox/people/a.csv"), FileTime.fromMillis(0));
      clock.set("2025-01-01T05:00:00Z");
      try (Watcher watcher = new Watcher()) {
        watcher.await("people loaded");
        pass(watcher, "2025-01-02T05:58:00Z");
        assertThat(mailbox.messages()).isEmpty();

        clock.set("2025-01-02T06:00:00Z");
        feed.put("inbox/orders/o.csv", "id\n1\n");
        watcher.await("orders is held: people is late");
        Product.eventually("the mail has come", () -> !mailbox.messages().isEmpty());
        pass(watcher, "2025-01-02T09:00:00Z");
      }
      try (Watcher watcher = new Watcher()) {
        pass(watcher, "2025-01-02T10:00:00Z");
        feed.put("inbox/people/b.csv", "id\n2\n");
        watcher.await("orders loaded");
      }
      assertThat(mailbox.subjects()).containsExactly("The feed people is late");
      assertThat((String) mailbox.messages().get(0).getContent())
          .contains("2025-01-02 07:00 (Europe/Oslo)", "the sender is late")
          .doesNotContain("system", "fail");
    }
  }

  @Test
  void runAndStatusKnowOfLatenessToo() throws IOException {
    try (Hook hook = new Hook()) {
      loading("people", "due: '@daily'", "notify: {webhook: '" + hook.url() + "'}");
      assertThat(states()).containsEntry("people", "late");
      assertThat(cli("run").err() + cli("run").err()).containsOnlyOnce("people is late");
      assertThat(hook.events()).containsExactly("late");
      feed.put("inbox/people/a.csv", "id\n1\n");
      run(0);
      assertThat(states()).containsEntry("people", "ok");
    }
  }

  @Test
  void anEditIsTakenUpAWrongOneIsNotAndARunIsLetIn() {
    loading("people");
    try (Watcher watcher = new Watcher()) {
      feed.put("inbox/people/a.csv", "id\n1\n");
      watcher.await("people loaded");
      on("feeds/people.yaml", "run", feed.put("by-hand.csv", "id\n2\n").toString()).exits(0);

      String good = feed.text("feeds/people.yaml");
      feed.put("feeds/people.yaml", good.replace("source", "sauce"));
      feed.put("feeds/twin.yaml", good);
      loading("added");
      feed.put("inbox/added/a.csv", "id\n1\n");
      watcher.await("added loaded");
      watcher.await("goes on with it as it was");
      feed.put("inbox/people/b.csv", "id\n3\n");
      watcher.await("people loaded", 2);

      feed.delete("feeds/twin.yaml");
      feed.put("feeds/people.yaml", good.replace("inbox/people", "inbox/moved"));
      feed.put("inbox/moved/c.csv", "id\n4\n");
      watcher.await("people loaded", 3);
    }
    assertThat(sql("select id from people order by id")).containsExactly("1", "2", "3", "4");
  }

  @Test
  void aFeedThatHangsHoldsUpNoOther() {
    loading(
        "a",
        "notify: {command: {run: [sh, -c, 'touch ../hung; until [ -e ../free ]; do sleep 0.05;"
            + " done'], when: loaded}}");
    named(
        "b",
        "files: {path: ../inbox/*.csv, poll: 20ms, settle: 0s}\n"
            + "source: csv\n"
            + "sinks: {csv: ../b.csv}");
    feed.put("inbox/a/a.csv", "id\n1\n");
    try (Watcher watcher = new Watcher()) {
      Product.eventually("it hangs", () -> Files.exists(feed.folder.resolve("hung")));
      feed.put("inbox/b.csv", "id\n1\n");
      watcher.await("b loaded");
      assertThat(watcher.count("a loaded")).isZero();
      feed.put("free", "");
    }
  }

  @Test
  void anEditedScheduleStartsFromTheEdit() {
    task("daily", "schedule: 0 7 * * *");
    task("tick", "schedule: '* * * * *'", "needs: daily");
    clock.set("2025-01-01T05:00:00Z");
    try (Watcher watcher = new Watcher()) {
      pass(watcher, "2025-01-01T06:00:00Z");
    }
    task("daily", "schedule: 0 9 * * *");
    clock.set("2025-01-01T11:00:00Z");
    try (Watcher watcher = new Watcher()) {
      watcher.await("tick loaded");
      assertThat(runsOf("daily")).isOne();
      pass(watcher, "2025-01-02T08:00:00Z");
      assertThat(runsOf("daily")).isEqualTo(2);
    }
  }
}
