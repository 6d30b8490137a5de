package io.flatbed.engine;

import io.flatbed.api.problem.PipelineException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a person has changed in a file, for one delivery alone. The file itself stays as it is.
 *
 * @param edits in the order in which they were made
 */
public record Amendments(List<Rename> renames, List<Edit> edits) {
  /** No change. */
  public static final Amendments NONE = new Amendments(List.of(), List.of());

  /** The most edits of one delivery. Each may be of any number of lines. */
  public static final int MOST_EDITS = 1000;

  /** Checks their number. */
  public Amendments {
    if (edits.size() > MOST_EDITS) {
      throw new PipelineException(
          "one delivery takes at most "
              + MOST_EDITS
              + " changes; correct the file itself, and send it again");
    }
    renames = List.copyOf(renames);
    edits = List.copyOf(edits);
  }

  /** Whether nothing is changed. */
  public boolean isEmpty() {
    return renames.isEmpty() && edits.isEmpty();
  }

  /**
   * Another name for a header.
   *
   * @param column the declared one that it stands for, or null to leave it out
   */
  public record Rename(String header, @Nullable String column) {}

  /**
   * A new value for one cell of some records, as a {@link BadRecordList} shows them.
   *
   * @param input the place of their input among the delivery's, from 0
   * @param cell the place of the cell, from 0
   * @param header that cell's, for the history
   * @param was what each must hold now, or the delivery is rejected
   */
  public record Edit(
      int input, List<Long> lines, int cell, String header, String was, String now) {}
}
