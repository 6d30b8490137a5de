package io.flatbed.core.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.api.commit.LedgerAddress;
import io.flatbed.api.problem.Problem;
import io.flatbed.api.report.Outcome;
import io.flatbed.api.report.Report;
import io.flatbed.api.report.TableCounts;
import io.flatbed.core.commit.HistoryEntry;
import io.flatbed.core.commit.Plan;
import io.flatbed.core.commit.Task;
import io.flatbed.core.inbox.FileStamp;
import io.flatbed.core.inbox.Fingerprint;
import io.flatbed.core.inbox.SeenFile;
import java.io.IOException;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class StoredJsonTest {
  @Test
  void aPlanWithEveryKindOfTaskReadsBackAsItWas() throws IOException {
    Report report =
        new Report(
            "id",
            "feed",
            OffsetDateTime.parse("2024-01-31T17:00+01:00"),
            null,
            Outcome.IN_DOUBT,
            new Report.Counts(Long.MAX_VALUE, 2, 1, 0),
            List.of("\"Zoë\"\n\\ 👩"),
            new Report.Drift(List.of("a"), List.of()),
            List.of(new Report.Finding(2, Problem.of("code", "message"))),
            List.of(),
            List.of(new TableCounts("t", 1, 2, 3, 4)),
            List.of("out.csv"),
            null,
            "db");
    FileStamp stamp = new FileStamp(10, 20);
    List<Task> tasks =
        List.of(
            new Task.Publish(
                List.of(new Task.Rename("a", "b", Task.IfTaken.COUNT, "1 2")), List.of("c")),
            new Task.ArchiveInput("a", stamp, "b", null, true),
            new Task.RememberInput(new SeenFile("a", stamp, "id", Outcome.LOADED, "", null, "db")),
            new Task.ReleaseSource(Outcome.PARTIAL),
            new Task.RecordHistory(),
            new Task.Notify("email", 1));
    assertThat(tasks).hasSameSizeAs(Task.class.getPermittedSubclasses());
    Plan plan =
        new Plan(
            new HistoryEntry(
                report,
                Map.of("file.name", "a"),
                new Fingerprint(1, "d", List.of("h")),
                ";",
                "done/a"),
            new LedgerAddress("database", "default"),
            tasks);

    String line = new String(StoredJson.write(plan), UTF_8);

    assertThat(line).startsWith("{\"version\":2,").hasLineCount(1).endsWith("\n");
    assertThat(StoredJson.read(line, Plan.class, Path.of("journal"))).isEqualTo(plan);
  }
}
