package io.flatbed.core.commit;

import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import io.flatbed.api.Context;
import io.flatbed.api.Environment;
import io.flatbed.api.Input;
import io.flatbed.api.Notifier;
import io.flatbed.api.RecordReader;
import io.flatbed.api.Sink;
import io.flatbed.api.SinkWriter;
import io.flatbed.api.Source;
import io.flatbed.api.Step;
import io.flatbed.api.commit.Ledger;
import io.flatbed.api.commit.LedgerAddress;
import io.flatbed.api.commit.LedgerEntry;
import io.flatbed.api.commit.Transaction;
import io.flatbed.api.data.RecordsBuilder;
import io.flatbed.api.data.Schema;
import io.flatbed.api.option.Placeholders;
import io.flatbed.api.report.Outcome;
import io.flatbed.api.report.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * A source, a sink with a transaction, a ledger and a notifier, whose every call may be made to
 * throw.
 */
final class FakeSteps {
  static final List<Class<? extends Record>> ALL =
      List.of(OneRow.class, Both.class, Book.class, Bell.class);

  /** What the steps of the pipeline in a folder share. */
  static final Map<Path, World> WORLDS = new ConcurrentHashMap<>();

  /** Runs a call, or throws before or after it. */
  interface Calls {
    <T> T make(String name, Callable<T> call);
  }

  /** The database and the mail, as anyone can see them. */
  static final class World {
    final List<String> committed = new CopyOnWriteArrayList<>();
    final List<String> shutOut = new CopyOnWriteArrayList<>();
    final List<Outcome> told = new CopyOnWriteArrayList<>();
    Calls calls;
  }

  private FakeSteps() {}

  @Step(name = "one-row", doc = "")
  record OneRow() implements Source {
    @Override
    public RecordReader open(Input input, Context context) {
      Schema schema = Schema.ofText(List.of("n"));
      RecordsBuilder records = new RecordsBuilder(schema);
      records.add(1, List.of("1"));
      RecordReader reader = mock();
      try {
        when(reader.schema()).thenReturn(schema);
        when(reader.next()).thenReturn(records.build()).thenReturn(null);
      } catch (IOException e) {
        throw new AssertionError(e);
      }
      return reader;
    }
  }

  /** Writes a file and, with {@code table}, to the database as well. */
  @Step(name = "both", doc = "")
  record Both(boolean table) implements Sink {
    @Override
    public SinkWriter open(Schema input, Context context) throws IOException {
      Path staged =
          context.outputs().stage(context.folder().resolve("out/" + context.delivery()), false);
      if (table) {
        context.enlist(new Work(WORLDS.get(context.folder()), context.delivery()));
      }
      return (batch, rejects) -> Files.writeString(staged, "row");
    }
  }

  private record Work(World world, String delivery) implements Transaction {
    @Override
    public LedgerAddress ledger() {
      return new LedgerAddress("book", "default");
    }

    @Override
    public List<LedgerEntry> earlier(String table, List<String> heads) {
      return world.calls.make("earlier", List::of);
    }

    /** It never objects, so that only the commit's own care keeps the file from loading twice. */
    @Override
    public boolean begin(List<LedgerEntry> entries) {
      return world.calls.make("begin", () -> true);
    }

    @Override
    public void prepare(long records) {
      world.calls.make("prepare", () -> true);
    }

    @Override
    public void commit() {
      world.calls.make(
          "commit", () -> !world.shutOut.contains(delivery) && world.committed.add(delivery));
    }
  }

  @Step(name = "book", doc = "")
  record Book() implements Ledger {
    @Override
    public boolean settle(String connection, String delivery, Environment environment) {
      World world = WORLDS.get(environment.folder());
      return world.calls.make(
          "settle", () -> world.shutOut.add(delivery) && world.committed.contains(delivery));
    }
  }

  @Step(name = "bell", doc = "")
  record Bell() implements Notifier {
    @Override
    public void send(Report report, Placeholders placeholders, Environment environment) {
      World world = WORLDS.get(environment.folder());
      world.calls.make("notify", () -> world.told.add(report.outcome()));
    }
  }
}
