package io.flatbed.core.flow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.ArgumentMatchers.anyBoolean;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;
import static org.mockito.Mockito.withSettings;

import io.flatbed.api.RecordReader;
import io.flatbed.api.Sink;
import io.flatbed.api.SinkWriter;
import io.flatbed.api.Sorter;
import io.flatbed.api.Source;
import io.flatbed.api.Stage;
import io.flatbed.api.Transform;
import io.flatbed.api.data.Records;
import io.flatbed.api.data.RecordsBuilder;
import io.flatbed.api.data.Schema;
import io.flatbed.api.option.Formats;
import io.flatbed.api.problem.Problem;
import io.flatbed.api.report.Report;
import io.flatbed.core.config.Allowance;
import io.flatbed.core.config.Part;
import io.flatbed.core.config.PartOptions;
import io.flatbed.core.config.SettingValues;
import io.flatbed.core.content.Content;
import io.flatbed.core.plugin.InstalledPlugin;
import io.flatbed.core.plugin.InstalledStep;
import io.flatbed.core.reject.BadRecords;
import io.flatbed.core.step.BoundStep;
import io.flatbed.core.step.ConfiguredStep;
import io.flatbed.core.step.WrittenOptions;
import io.flatbed.core.support.Secrets;
import io.flatbed.engine.Place;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/** A flow on the caller's thread, with no journal, counted by what its sinks really took. */
class FlowTest {
  private static final Schema ONE_COLUMN = Schema.ofText(List.of("n"));

  record Any() {}

  @Property(seed = "1", tries = 50)
  void theCountsAreThoseOfWhatTheSinksTook(
      @ForAll @IntRange(max = 20_000) int records,
      @ForAll @IntRange(min = 2, max = 9) int badEach,
      @ForAll @IntRange(min = 2, max = 9) int droppedEach,
      @ForAll boolean allowsAll)
      throws IOException {
    Set<Long> taken = new HashSet<>();
    Set<Thread> threads = new HashSet<>();
    Stage dropping =
        Stage.stateless(
            ONE_COLUMN,
            (batch, rejects) -> {
              threads.add(Thread.currentThread());
              IntStream.range(0, batch.size())
                  .filter(row -> batch.record(row) % badEach == 1)
                  .forEach(row -> rejects.reject(batch.origin(row), Problem.of("bad", "is bad")));
              return batch.filter(row -> batch.record(row) % droppedEach != 0);
            });
    SinkWriter sink =
        (batch, rejects) ->
            IntStream.range(0, batch.size()).forEach(row -> taken.add(batch.record(row)));
    BadRecords bad =
        new BadRecords(
            Allowance.parse(allowsAll ? "all" : "1000"),
            () -> mock(Sorter.class, withSettings().stubOnly()),
            new Secrets());
    Part.Branch branch =
        new Part.Branch(
            configured((Sink) (columns, context) -> sink), null, List.of(), Optional.empty());
    Part part =
        new Part(
            new PartOptions(null, false),
            configured(mock(Source.class)),
            List.of(configured((Transform) (columns, context) -> dropping)),
            List.of(branch, branch),
            mock(SettingValues.class));
    Surroundings surroundings = mock(Surroundings.class);
    when(surroundings.open(any(), any(), any(), anyBoolean())).thenReturn(sink);
    PassTally tally = new PassTally(bad);
    PartFlow flow =
        new PartFlow(
            part,
            new Formats(null, null, List.of(), null),
            List.of(ONE_COLUMN),
            surroundings,
            tally,
            Runnable::run);

    flow.read(0, new BoundStep<>(part.source(), reader(records)), new Content(), () -> {});

    assertThat(tally.counts())
        .isEqualTo(
            new Report.Counts(
                records,
                taken.size(),
                LongStream.range(0, records).filter(record -> record % badEach == 1).count(),
                LongStream.range(0, records)
                    .filter(record -> record % badEach != 1 && record % droppedEach == 0)
                    .count()));
    assertThat(threads).isSubsetOf(Thread.currentThread());
  }

  private static RecordReader reader(int records) {
    return new RecordReader() {
      private int line;

      @Override
      public Schema schema() {
        return ONE_COLUMN;
      }

      @Override
      public Records next() {
        RecordsBuilder some = new RecordsBuilder(ONE_COLUMN);
        while (line < records && !some.isFull()) {
          some.add(++line, List.of("x"));
        }
        return some.build();
      }

      @Override
      public void close() {}
    };
  }

  private static <T> ConfiguredStep<T> configured(T step) {
    InstalledStep installed =
        new InstalledStep("any", "", Any.class, new InstalledPlugin("test", "1", Path.of("test")));
    return new ConfiguredStep<>(step, installed, new Place("test", 0), WrittenOptions.none());
  }
}
