package io.flatbed.plugin.text.spi.delimited;

import static java.util.Objects.requireNonNull;

import io.flatbed.api.Input;
import io.flatbed.api.problem.RejectedException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Frames the byte ranges of a file on several cores, and gives just what one {@link Framer} would.
 *
 * <p>A range cannot tell whether it starts inside quotes, and counting them is unsound, since one
 * may stand in a bare field. So each guesses its {@link Seam}. At first it takes it that a record
 * starts there; once a file has shown otherwise, it frames the lines just before. A guess counts
 * only if the range before has truly ended there; any other range is framed again.
 */
final class RangeFramer implements Framing {
  /** Four keep eight cores at work, and more would only wait in memory. */
  private static final int AHEAD = Math.min(Runtime.getRuntime().availableProcessors(), 4);

  private static final int RANGE_FOR_A_RUN_UP = 128;

  /** Makes a framer for some text, with so many lines to skip and a buffer of that size. */
  interface Framers {
    Framer of(InputStream text, long linesToSkip, int bufferSize);
  }

  /** A range's records, with their lines counted from 1. */
  private record Framed(Seam start, List<Frames> frames, Seam end, long lines) {}

  /** Where a range has turned out to start. */
  record Start(Seam seam, long line) {}

  private final Input.Ranges text;
  private final Framers framers;
  private final long linesToSkip;
  private final int rangeSize;
  private final Executor threads;
  private final Deque<CompletableFuture<Optional<Framed>>> guesses = new ArrayDeque<>();
  private final Deque<Frames> ready = new ArrayDeque<>();
  private volatile @Nullable Frames latest;
  private volatile boolean hasMetSeam;
  private @Nullable Framer toTheEnd;
  private long range;
  private Seam seam = Seam.NONE;
  private long line = 1;

  /** The first and the end of the ranges that are wanted, if not all are. */
  private long first;

  private long end = Long.MAX_VALUE;
  private long firstLine = 1;
  private final Map<Long, Start> starts = new HashMap<>();

  RangeFramer(
      Input.Ranges text, Framers framers, long linesToSkip, int rangeSize, Executor threads) {
    this.text = text;
    this.framers = framers;
    this.linesToSkip = linesToSkip;
    this.rangeSize = rangeSize;
    this.threads = threads;
  }

  /**
   * Begins a little before a range, as if a record began there, and counts that range's first line
   * as given.
   */
  void runUpTo(long wanted, long itsLine, long ranges, long endOfWanted) {
    first = wanted;
    firstLine = itsLine;
    end = endOfWanted;
    range = Math.max(0, wanted - ranges);
  }

  /** How the first or the end of the wanted ranges starts, once it has come that far. */
  Optional<Start> startOf(long number) {
    return Optional.ofNullable(starts.get(number));
  }

  @Override
  public @Nullable Frames next() throws IOException {
    while (ready.isEmpty() && toTheEnd == null) {
      frameNextRange();
    }
    Frames frames = ready.isEmpty() ? requireNonNull(toTheEnd).next() : ready.remove();
    if (frames != null && frames.range < 0) {
      frames.range = range;
    }
    return frames;
  }

  @Override
  public void close() throws IOException {
    guesses.forEach(guess -> guess.exceptionally(any -> Optional.empty()).join());
    if (toTheEnd != null) {
      toTheEnd.close();
    }
  }

  /**
   * The last range, and any with a fault or many broken quotes, is left to one framer, which then
   * knows its line and its limits.
   */
  private void frameNextRange() throws IOException {
    if (range == first || range == end) {
      line = range == first ? firstLine : line;
      starts.put(range, new Start(seam, line));
    }
    for (long next = range + guesses.size(); guesses.size() < AHEAD && !isLast(next); next++) {
      long ahead = next;
      guesses.add(CompletableFuture.supplyAsync(() -> guess(ahead), threads));
    }
    Optional<Framed> framed =
        isLast(range)
            ? Optional.empty()
            : guesses
                .remove()
                .join()
                .filter(guess -> guess.start.isAt(seam) && (range == 0 || line > linesToSkip));
    if (framed.isEmpty() && !isLast(range)) {
      framed = frame(range * rangeSize, rangeSize, seam, linesToSkip - line + 1);
    }
    if (framed.isEmpty()) {
      toTheEnd =
          framers.of(text.openText(range * rangeSize, Long.MAX_VALUE), linesToSkip, rangeSize);
      toTheEnd.startAt(seam, line);
      return;
    }
    for (Frames frames : framed.get().frames) {
      frames.linesBefore = line - 1;
      frames.range = range;
      ready.add(frames);
    }
    latest = ready.peek();
    seam = framed.get().end;
    hasMetSeam = hasMetSeam || !seam.isAt(Seam.NONE);
    line += framed.get().lines;
    range++;
  }

  /** It takes the end of the file with it, and so any marks that stand there. */
  private boolean isLast(long number) {
    return (number + 2) * rangeSize > text.size();
  }

  private Optional<Framed> guess(long number) {
    long from = number * rangeSize;
    if (number == 0) {
      return frame(from, rangeSize, Seam.NONE, linesToSkip);
    }
    if (!hasMetSeam) {
      return frame(from, rangeSize, Seam.NONE, 0);
    }
    int runUp = Math.max(1, rangeSize / RANGE_FOR_A_RUN_UP);
    return frame(from - runUp, runUp, Seam.NONE, 0)
        .flatMap(before -> frame(from, rangeSize, before.end, 0));
  }

  private Optional<Framed> frame(long from, int size, Seam start, long skip) {
    try (Framer framer = framers.of(text.openText(from, from + size), skip, size)) {
      framer.startAt(start, 1);
      framer.endBefore(() -> text.openText(from + size, Long.MAX_VALUE));
      Frames like = latest;
      if (like != null && size == rangeSize) {
        framer.expect(like);
      }
      List<Frames> all = new ArrayList<>();
      for (Frames frames; !framer.hasStruggled() && (frames = framer.next()) != null; ) {
        all.add(frames);
      }
      return framer.hasStruggled()
          ? Optional.empty()
          : Optional.of(new Framed(start, all, framer.seam(), framer.line() - 1));
    } catch (IOException | RejectedException reportedByTheOneFramer) {
      return Optional.empty();
    }
  }
}
