package io.flatbed.console.work;

import io.flatbed.engine.Result;
import io.flatbed.engine.RunListener;
import io.flatbed.engine.RunOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongSupplier;

/** Hears of every delivery in this process, and knows which are under way. */
public final class Activity implements RunListener {
  /** A delivery under way. */
  public record Progress(String file, long bytes, LongSupplier position) {
    /** Nothing while that cannot be told. */
    public Optional<Long> percent() {
      long read = position.getAsLong();
      return bytes > 0 && read > 0
          ? Optional.of(Math.min(100, 100 * read / bytes))
          : Optional.empty();
    }
  }

  private final RunListener terminal;
  private final Map<String, Progress> byFeed = new ConcurrentHashMap<>();

  public Activity(RunListener terminal) {
    this.terminal = terminal;
  }

  public Optional<Progress> of(String feed) {
    return Optional.ofNullable(byFeed.get(feed));
  }

  @Override
  public Runnable delivering(
      String pipeline, Optional<Path> file, long bytes, LongSupplier position) {
    byFeed.put(
        pipeline,
        new Progress(file.map(Path::getFileName).map(Path::toString).orElse(""), bytes, position));
    return () -> byFeed.remove(pipeline);
  }

  @Override
  public void waiting(String pipeline, String why) {
    terminal.waiting(pipeline, why);
  }

  @Override
  public void finished(Result result) {
    terminal.finished(result);
  }

  /** A listener for one run that somebody has asked for. */
  public Heard listen(RunOptions options) {
    return new Heard(!options.dryRun());
  }

  /** What one run has said. */
  public final class Heard implements RunListener {
    private final boolean isReal;
    private final List<Result> results = new ArrayList<>();
    private final List<String> waits = new ArrayList<>();

    private Heard(boolean isReal) {
      this.isReal = isReal;
    }

    public List<Result> results() {
      return results;
    }

    /** Each as what follows the feed's name. */
    public List<String> waits() {
      return waits;
    }

    @Override
    public Runnable delivering(
        String pipeline, Optional<Path> file, long bytes, LongSupplier position) {
      return Activity.this.delivering(pipeline, file, bytes, position);
    }

    @Override
    public void waiting(String pipeline, String why) {
      waits.add(why);
    }

    @Override
    public void finished(Result result) {
      results.add(result);
      if (isReal) {
        terminal.finished(result);
      }
    }
  }
}
