package io.flatbed.plugin.rawstaging;

import io.flatbed.api.Context;
import io.flatbed.api.Environment;
import io.flatbed.api.Input;
import io.flatbed.api.Inspectable;
import io.flatbed.api.Option;
import io.flatbed.api.RecordReader;
import io.flatbed.api.Scope;
import io.flatbed.api.Source;
import io.flatbed.api.Step;
import io.flatbed.api.option.Named;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.api.report.Outcome;
import io.flatbed.plugin.database.spi.Database;
import io.flatbed.plugin.database.spi.TableName;
import io.flatbed.plugin.database.spi.session.Inspection;
import io.flatbed.plugin.database.spi.session.Pool;
import io.flatbed.plugin.text.spi.delimited.DelimitedText;
import io.flatbed.plugin.text.spi.delimited.RawRecords;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;

@Step(
    name = "raw-staging",
    doc = "Commits each record untouched to a table, and then parses it from there as CSV.")
public record RawStaging(
    @Option(value = "The connection to use.", byDefault = "default") Named<Database> connection,
    @Option(
            value = "The staging table, which is made if it is missing.",
            byDefault = "flatbed_staging")
        TableName table,
    @Option("How to read the records: the options of the csv source.") DelimitedText csv,
    @Option(value = "Which deliveries stay in the table.", byDefault = "rejected") Keep keep,
    @Option(value = "How long they stay.", byDefault = "30d") Duration retain)
    implements Source.Replayable, Inspectable {

  /** Which deliveries stay in the table once they have an outcome. */
  public enum Keep {
    REJECTED,
    ALWAYS,
    NEVER
  }

  @Override
  public RecordReader open(Input input, Context context) throws IOException {
    if (context.isDryRun()) {
      return csv.open(input, context);
    }
    return parse(() -> stage(input, context), context);
  }

  @Override
  public RecordReader reopen(String delivery, Context context) throws IOException {
    return parse(() -> kept(delivery, context), context);
  }

  /** The text is fetched once, for all the passes of a delivery. */
  private RecordReader parse(Scope.Factory<StagedText> text, Context context) throws IOException {
    StagedText staged = context.deliveryScope().share(this, StagedText.class, text);
    return csv.open(staged, context, staged.recordEnds());
  }

  private StagedText stage(Input input, Context context) throws IOException {
    try (RawRecords records = RawRecords.open(csv, input, context.limits())) {
      return Pool.of(connection, context)
          .call(
              "staging in " + table,
              session -> {
                StagingTable staging = StagingTable.createIfMissing(table, session);
                staging.add(records, context);
                return new StagedText(
                    staging.read(context.delivery(), context.scratchFile()).file(),
                    records.lineEnds());
              });
    }
  }

  private StagedText kept(String delivery, Context context) throws IOException {
    return Pool.of(connection, context)
        .call(
            "reading " + table,
            session -> {
              Optional<StagingTable> staging = StagingTable.find(table, session);
              StagedText text =
                  staging.isEmpty() ? null : staging.get().read(delivery, context.scratchFile());
              if (text == null || Files.size(text.file()) == 0) {
                throw new PipelineException(
                    "delivery "
                        + delivery
                        + " is not in "
                        + table
                        + "; keep and retain say which deliveries stay there");
              }
              return text;
            });
  }

  @Override
  public void settled(String delivery, Outcome outcome, Environment environment)
      throws IOException {
    Pool.of(connection, environment)
        .run(
            "clearing " + table,
            session -> {
              Optional<StagingTable> staging = StagingTable.find(table, session);
              if (staging.isPresent()) {
                boolean kept =
                    (keep == Keep.ALWAYS && outcome != Outcome.FAILED)
                        || (keep == Keep.REJECTED && outcome == Outcome.REJECTED);
                staging
                    .get()
                    .clear(
                        kept ? List.of() : List.of(delivery),
                        environment.pipeline(),
                        Instant.now().minus(retain));
              }
            });
  }

  @Override
  public List<String> inspect(Environment environment) throws IOException {
    return Inspection.of(
        connection,
        environment,
        (session, found) ->
            found.add(
                session.describe(table).isPresent()
                    ? "the staging table " + table + " is there"
                    : "the staging table is missing; the first delivery makes it, or a DBA can:\n"
                        + StagingTable.definition(table, session.dialect())
                        + ";"));
  }

  @Override
  public Optional<Set<String>> defines() {
    return csv.defines();
  }
}
