package io.flatbed.api;

import io.flatbed.api.report.TableCounts;
import java.util.List;

/** What steps add to a delivery's result. Remarks of a discarded pass are dropped with it. */
public interface Remarks {
  /** Reports declared columns that the delivery lacks, and columns of it that were left out. */
  void drift(List<String> missing, List<String> unknown);

  /** Tells {@code flatbed preview} what a step made of an incoming column. */
  void matched(String header, String becomes);

  /** Adds a sentence for the operator. */
  void note(String sentence);

  /** Reports what happened to a table. */
  void table(TableCounts counts);
}
