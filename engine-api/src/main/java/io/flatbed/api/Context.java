package io.flatbed.api;

import io.flatbed.api.commit.OutputFiles;
import io.flatbed.api.commit.TableEffect;
import io.flatbed.api.commit.Transaction;
import io.flatbed.api.convert.Conversion;
import io.flatbed.api.convert.Converter;
import io.flatbed.api.data.Column;
import io.flatbed.api.data.Origin;
import io.flatbed.api.option.Placeholders;
import io.flatbed.api.report.Report;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Executor;

/** A step's one door to the engine during one pass over a delivery. It is safe for any thread. */
public interface Context extends Environment {
  /**
   * The delivery's id. It is unique, and starts with its time in UTC, as {@code
   * 20240131T170000123}.
   */
  String delivery();

  /** Whether everything will be rolled back at the end. */
  boolean isDryRun();

  /** Whether the operator has asked to load what would otherwise be held back. */
  default boolean isForced() {
    return false;
  }

  /**
   * Whether the delivery brings all that the pipeline has for a {@link TableEffect#table}: no part
   * that writes it lacks an input, and it is not corrections.
   */
  default boolean isWholeFor(String table) {
    return true;
  }

  /** Where a record stands, for a message: its line and, if the delivery has several, its input. */
  default String describe(Origin origin) {
    return "line " + origin.line();
  }

  /** The connection on which the pipeline's sinks write tables, if any do. */
  default Optional<String> connectionOfTables() {
    return Optional.empty();
  }

  /** For an incremental source: says how far this delivery goes, for its result and the history. */
  default void mark(String value) {}

  /** The latest delivery in this host's history that committed with a {@link #mark}. */
  default Optional<Report> lastMarked() throws IOException {
    return Optional.empty();
  }

  /**
   * The line that a record had when it first came. For corrections that is not its line in the
   * reject file.
   */
  default long firstLine(Origin origin) {
    return origin.line();
  }

  /** Whether an input of this step's part is left out, since it was appended before. */
  default boolean lacksInputs() {
    return false;
  }

  /**
   * The values of {@code ${...}} for this delivery and, where a step is bound to one input, for
   * that input.
   */
  Placeholders placeholders();

  /** Gives later steps a placeholder, such as a value from a file's first record. */
  void define(String placeholder, String value);

  /**
   * For a source: makes text outside its columns and records part of the content, such as a title
   * row, a header record or a sheet's name. Only its words count, and not the order of the calls.
   */
  void countAsContent(String text);

  /** The one conversion that every step and sink shares, under the pipeline's {@code formats}. */
  Converter converter(Column from, Conversion to);

  /** The decimal mark with which a source must write numbers as text for {@link #converter}. */
  char decimalMark();

  /** How the source was written, if rows reach the sinks exactly as they were read. */
  Optional<Layout> verbatim();

  /** Where a step says what it did, for the delivery's result. */
  Remarks remarks();

  /** Where a sink makes files that appear when the delivery commits. */
  OutputFiles outputs();

  /** Makes a transaction part of the delivery's commit. A pass has at most one. */
  void enlist(Transaction transaction);

  /**
   * Threads for work that a step does ahead or behind. They are not limited, so a step keeps no
   * more under way than there are cores, and waits for it all as it closes.
   */
  default Executor threads() {
    return Runnable::run;
  }

  /** Makes a private file that is deleted when the delivery ends. */
  Path scratchFile() throws IOException;

  /** Makes a sorter, which is closed when the pass ends. All sorters share one memory budget. */
  Sorter sorter();

  /**
   * Holds things until the delivery ends, across its passes. A source has one for each file that it
   * reads, which may end sooner.
   */
  Scope deliveryScope();

  /** Holds things until this pass is committed or discarded. */
  Scope passScope();

  /**
   * Holds things as long as {@link #passScope}, for this step alone. A step that is bound to each
   * of several inputs finds its other bindings here.
   */
  default Scope stepScope() {
    return passScope();
  }
}
