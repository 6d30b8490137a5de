package io.flatbed.core.reject;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Longs;
import io.flatbed.api.Sorter;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.Set;

/** Goes through a delivery's bad records in order, with what is wrong with each. */
public final class Reasons {
  private final Sorter.Cursor problems;
  private boolean more;

  Reasons(Sorter.Cursor problems) throws IOException {
    this.problems = problems;
    more = problems.next();
  }

  /** The number of the next bad record; past any at the end. */
  public long record() {
    return more ? Longs.fromByteArray(problems.key()) : Long.MAX_VALUE;
  }

  /** Moves on to the first at or after a number. */
  public void skipTo(long record) throws IOException {
    while (record() < record) {
      take();
    }
  }

  /** Gives the reasons of the next, and moves past it. */
  Set<String> take() throws IOException {
    Set<String> reasons = new LinkedHashSet<>();
    for (long record = record(); more && record() == record; more = problems.next()) {
      reasons.add(new String(problems.value(), UTF_8));
    }
    return reasons;
  }
}
