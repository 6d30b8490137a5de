package io.flatbed.core.reject;

import com.google.common.math.IntMath;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.engine.Amendments;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** The edits to one input, as one reading meets their lines. */
public final class Edits {
  private static final int PLACE_BITS = IntMath.log2(Amendments.MOST_EDITS, RoundingMode.CEILING);

  private final List<Amendments.Edit> edits;

  /** Each line of each edit, with the edit's place in the lowest bits; sorted. */
  private final long[] keys;

  private final BitSet made = new BitSet();

  public Edits(Amendments amendments, int input) {
    edits = amendments.edits().stream().filter(edit -> edit.input() == input).toList();
    keys =
        IntStream.range(0, edits.size())
            .boxed()
            .flatMapToLong(
                place ->
                    edits.get(place).lines().stream()
                        .mapToLong(line -> (line << PLACE_BITS) | place))
            .sorted()
            .toArray();
  }

  public boolean isEmpty() {
    return edits.isEmpty();
  }

  public boolean touch(long line) {
    return isOf(first(line), line);
  }

  /** A record's fields after its edits: at least so many, and more only if they hold something. */
  List<String> make(long line, List<String> fields, int width) {
    List<String> cells = new ArrayList<>(fields);
    cells.addAll(Collections.nCopies(Math.max(0, width - cells.size()), ""));
    for (int key = first(line); isOf(key, line); key++) {
      Amendments.Edit edit = edits.get((int) (keys[key] % (1 << PLACE_BITS)));
      if (made.get(key)) {
        throw new RejectedException(
            "cannot-mend",
            "several records start on line "
                + line
                + "; correct the file itself, and send it again");
      } else if (edit.cell() >= cells.size() || !cells.get(edit.cell()).equals(edit.was())) {
        throw changed(line);
      }
      cells.set(edit.cell(), edit.now());
      made.set(key);
    }
    return cells.stream().skip(width).allMatch(String::isBlank) ? cells.subList(0, width) : cells;
  }

  /** Called at the end of the input. */
  void requireAllMade() {
    if (made.cardinality() < keys.length) {
      throw changed(keys[made.nextClearBit(0)] >> PLACE_BITS);
    }
  }

  private static RejectedException changed(long line) {
    return new RejectedException(
        "cannot-mend",
        "line " + line + " is no longer read as it was when it was mended; start again");
  }

  private int first(long line) {
    int found = Arrays.binarySearch(keys, line << PLACE_BITS);
    return found < 0 ? -found - 1 : found;
  }

  private boolean isOf(int key, long line) {
    return key < keys.length && keys[key] >> PLACE_BITS == line;
  }
}
