package io.flatbed.core.delivery;

import io.flatbed.api.commit.TableEffect;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.core.config.Part;
import io.flatbed.core.flow.PartFlow;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Rejects a delivery that lacks records, where that would cost a table its rows or its sums. */
record Wholeness(Inputs inputs, Optional<Long> least) {
  /** Called before a row moves. */
  void requireAllRecords(Part part, PartFlow flow) {
    Optional<String> sums = flow.tableOfSums();
    if (areCorrections() && sums.isPresent()) {
      throw new RejectedException(
          "would-replace",
          "corrections would overwrite the sums in "
              + sums.get()
              + " with their own; correct the original file, and send all of it again");
    }
    List<String> replaced = part.tables(TableEffect.Kind.REPLACES);
    if ((inputs.lacksSome(part) && (sums.isPresent() || part.needsAllRows()))
        || inputs.all().stream()
            .anyMatch(
                input ->
                    input.appendedBefore
                        && !Collections.disjoint(
                            replaced, input.part.tables(TableEffect.Kind.values())))) {
      throw new RejectedException(
          "appended-before",
          "some of the inputs were appended before, and without them a table would lose its"
              + " rows or its sums; ask whoever runs this feed",
          "append in a pipeline of its own, or run with --force to append them again");
    }
  }

  /** One empty input among others is as likely to have been cut short as one alone. */
  void requireRecordsIn(PartInput input, long records) {
    if (records == 0 && input.part.needsAllRows() && !areCorrections() && least.orElse(1L) > 0) {
      throw tooFew(
          0, inputs.areSeveral() ? 1 : least.orElse(1L), "if none are right, set min-rows: 0");
    }
  }

  void requireRecordsInAll(long records) {
    if (records < least.orElse(0L)
        && !areCorrections()
        && inputs.all().stream().noneMatch(input -> input.appendedBefore)) {
      throw tooFew(records, least.orElseThrow(), "if so few are right, lower min-rows");
    }
  }

  private boolean areCorrections() {
    return inputs.all().get(0).corrections;
  }

  private static RejectedException tooFew(long records, long least, String advice) {
    return new RejectedException(
        "too-few-rows",
        "there are %d records, but there must be %d; send the whole file".formatted(records, least),
        advice);
  }
}
