package io.flatbed.plugin.database.since;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.flatbed.api.Command;
import io.flatbed.api.Environment;
import io.flatbed.api.Option;
import io.flatbed.api.Step;
import io.flatbed.api.option.Named;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.api.problem.Problem;
import io.flatbed.plugin.database.spi.Database;
import io.flatbed.plugin.database.spi.session.Pool;
import java.io.IOException;
import java.io.OutputStream;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Collections;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

@Step(
    name = "mark",
    doc = "Shows how far a query with since has been sent, or says from where to send.")
public record MarkCommand(
    @Option(
            "Sends the rows from this value on next time, and none below it: a number, or like"
                + " 2024-01-31 17:00:00.")
        @Nullable String to,
    @Option(
            "The connection that keeps the mark. For a first mark it must be given; otherwise it is"
                + " default.")
        @Nullable Named<Database> connection)
    implements Command.OnPipeline {
  private static final DateTimeFormatter LIKE_A_DELIVERY =
      DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmssSSS'-set'", Locale.ROOT)
          .withZone(ZoneOffset.UTC);

  public MarkCommand {
    try {
      if (to != null) {
        Scale.ofValue(to).position(to);
      }
    } catch (DateTimeException | NumberFormatException e) {
      throw new IllegalArgumentException(
          Problem.quote(String.valueOf(to))
              + " is neither a number nor written like 2024-01-31, 2024-01-31 17:00:00 or"
              + " 2024-01-31 17:00:00+01:00",
          e);
    }
  }

  @Override
  public void run(Environment environment, OutputStream out) throws IOException {
    Named<Database> marks =
        connection == null ? environment.connection("default", Database.class) : connection;
    String said =
        Pool.of(marks, environment)
            .call(
                "using " + MarkTable.NAME,
                session -> {
                  Optional<MarkTable> table =
                      to == null || connection == null
                          ? MarkTable.find(session, environment.pipeline())
                          : Optional.of(MarkTable.createIfMissing(session, environment.pipeline()));
                  Optional<Mark> mark = table.isPresent() ? table.get().read() : Optional.empty();
                  String now = mark.map(Mark::value).orElse("none on connection " + marks.name());
                  if (to == null) {
                    return "mark: " + now;
                  }
                  if (mark.isEmpty() && connection == null) {
                    throw new PipelineException(
                        "connection default has no mark of this pipeline; name the one that keeps"
                            + " it, or is to, with --connection");
                  }
                  table
                      .orElseThrow()
                      .replace(
                          mark,
                          new Mark(
                              LIKE_A_DELIVERY.format(Instant.now()),
                              "",
                              to,
                              Scale.ofValue(to).position(to),
                              QueryDigests.ANY),
                          Collections.emptyIterator());
                  session.commit();
                  session.executeAll(session.dialect().afterCommit());
                  return "the next delivery sends the rows from " + to + " on; the mark was " + now;
                });
    out.write((said + "\n").getBytes(UTF_8));
  }
}
