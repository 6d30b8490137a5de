package io.flatbed.plugin.excel;

import io.flatbed.api.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * A cell that is not empty.
 *
 * @param uncalculated whether it has a formula and no result, and so the formula as its text
 * @param sums whether it has a formula that adds up other rows
 */
record Cell(Address address, String text, boolean uncalculated, boolean sums) {
  static Cell uncalculated(Address address, String formula, boolean sums) {
    return new Cell(address, "=" + formula, true, sums);
  }

  static Problem problem(Address uncalculated) {
    return Problem.of(
        "formula",
        "cell "
            + uncalculated
            + " has a formula that was never calculated; open the workbook in Excel, and save it");
  }

  @Nullable Problem problem() {
    return uncalculated ? problem(address) : null;
  }
}
