package io.flatbed.core.state;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.api.commit.LedgerAddress;
import io.flatbed.api.commit.LedgerEntry;
import io.flatbed.api.problem.Problem;
import io.flatbed.api.report.Outcome;
import io.flatbed.api.report.Report;
import io.flatbed.api.report.TableCounts;
import io.flatbed.api.store.FileVersion;
import io.flatbed.api.store.StagedFile;
import io.flatbed.core.content.Fingerprint;
import io.flatbed.core.disk.RemotePath;
import io.flatbed.core.history.HistoryEntry;
import io.flatbed.core.inbox.SeenFile;
import io.flatbed.core.journal.Plan;
import io.flatbed.core.journal.Task;
import io.flatbed.engine.Amendments;
import io.flatbed.engine.Submitted;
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
            "db",
            List.of(new Report.InputReport("a.csv", "r.csv")),
            "7",
            Report.Kind.TASK);
    Path a = Path.of("/a");
    Path b = Path.of("/b");
    FileVersion stamp = new FileVersion(10, 20);
    List<Task> tasks =
        List.of(
            new Task.Publish(
                List.of(
                    new Task.Output(
                        a, b, StagedFile.IfTaken.COUNT, "1 2", new StagedFile.Joint(3, "0a"))),
                List.of(b)),
            new Task.ArchiveInput(a, stamp, b, null, true),
            new Task.RememberInput(new SeenFile(a, stamp, "id", Outcome.LOADED, "", null, "db")),
            new Task.ReleaseSource(Outcome.PARTIAL),
            new Task.RecordHistory(),
            new Task.ReleaseInput(
                RemotePath.parse("far:/in/a b"), new FileVersion(1, 2, "tag"), true),
            new Task.KeepRejects(),
            new Task.RecordAppended(
                List.of(new LedgerEntry("id", "p", "t", "f", "c", 1, "d", "h", "v"))),
            new Task.Notify("email", 1, null));
    assertThat(tasks).hasSameSizeAs(Task.class.getPermittedSubclasses());
    Plan plan =
        new Plan(
            new HistoryEntry(
                report,
                Map.of("file.name", "a"),
                new Fingerprint(1, "d", List.of("h")),
                ";",
                "done/a",
                Map.of("1", new HistoryEntry.Input("p", Map.of(), null)),
                stamp,
                List.of(new Amendments.Rename("No", "id")),
                new Submitted(
                    "s",
                    "me",
                    "first",
                    List.of(new Amendments.Rename("x", null)),
                    List.of(new Submitted.Change(2, 3, "id", "a", "1"))),
                true),
            new LedgerAddress("database", "default"),
            tasks);

    String line = new String(StoredJson.write(plan), UTF_8);

    // Some of these records are the API's. A component added there must not change what is stored.
    assertThat(line)
        .isEqualTo(
            """
            {"version":2,"entry":{"report":{"delivery":"id","pipeline":"feed","time":"2024-01-31T17:00+01:00",\
            "outcome":"in-doubt","counts":{"read":9223372036854775807,"loaded":2,"rejected":1,"filtered":0},\
            "columns":["\\"Zoë\\"\\n\\\\ 👩"],"drift":{"missing":["a"],"unknown":[]},\
            "problems":[{"line":2,"problem":{"code":"code","message":"message","summary":"message"}}],"notes":[],\
            "tables":[{"name":"t","inserted":1,"updated":2,"deleted":3,"existing":4}],"outputs":["out.csv"],\
            "database":"db","inputs":[{"name":"a.csv","rejectFile":"r.csv"}],"mark":"7","kind":"TASK"},"values":{"file.name":"a"},"content":{"size":1,"digest":"d","heads":["h"]},\
            "delimiter":";","archive":"done/a","inputs":{"1":{"part":"p","values":{}}},\
            "stamp":{"size":10,"modified":20},"aliases":[{"header":"No","column":"id"}],\
            "submitted":{"id":"s","by":"me","mends":"first","renames":[{"header":"x"}],"changes":[{"line":2,"lines":3,"header":"id","was":"a","now":"1"}]},"retry":true},"ledger":{"extension":"database","connection":"default"},"tasks":[\
            {"task":"publish","files":[{"staged":"/a","target":"/b","ifTaken":"COUNT","sealed":"1 2","joint":{"start":3,"lineEnd":"0a"}}],"obsolete":["/b"]},\
            {"task":"put-away","file":"/a","stamp":{"size":10,"modified":20},"target":"/b","copy":true},\
            {"task":"remember","sighting":{"file":"/a","stamp":{"size":10,"modified":20},"delivery":"id",\
            "outcome":"loaded","problems":"","database":"db"}},{"task":"release","outcome":"partial"},\
            {"task":"history"},{"task":"release-input","file":"far:/in/a b","stamp":{"size":1,"modified":2,"tag":"tag"},"rejected":true},{"task":"keep-rejects"},{"task":"appended","entries":[{"delivery":"id","pipeline":"p","table":"t","file":"f","claim":"c","size":1,"digest":"d","head":"h","variant":"v"}]},{"task":"notify","notifier":"email","position":1}]}
            """);
    assertThat(StoredJson.read(line, Plan.class, Path.of("journal"))).isEqualTo(plan);
  }
}
