package io.flatbed.engine;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * A reject file as data, for showing it by the page. It is safe for any thread, and works for as
 * long as its file is there.
 */
public interface BadRecordList {
  /** The sender's own headers. */
  List<String> headers();

  /** How many records it has. */
  int size();

  /** What is wrong with them, the commonest first. */
  List<Rule> rules();

  /** Some of the records that break a rule or, with none, of all. */
  List<BadRecord> page(Optional<Rule> rule, int from, int most) throws IOException;

  /** One record, by its number. */
  BadRecord get(int number) throws IOException;

  /**
   * The lines of all records that break the same rule in a cell with the same value; only its own
   * if that cell breaks none.
   */
  List<Long> linesLike(BadRecord record, int cell);

  /**
   * One kind of problem.
   *
   * @param column the one at fault, or empty
   * @param words the problem with no value
   * @param records how many have it
   */
  record Rule(int id, String column, String words, int records) {}

  /**
   * A bad record.
   *
   * @param number its place in the list, from 0
   * @param cells one for each header, and any that it has too many
   */
  record BadRecord(int number, long line, List<String> cells, List<Reason> reasons) {}

  /**
   * One problem of a record.
   *
   * @param cell the place of the cell at fault, if one is
   */
  record Reason(OptionalInt cell, String words) {}
}
