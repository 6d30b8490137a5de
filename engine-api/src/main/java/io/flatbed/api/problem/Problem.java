package io.flatbed.api.problem;

import org.jspecify.annotations.Nullable;

/**
 * What is wrong with a record or a delivery.
 *
 * @param column the column at fault, if one is
 * @param code a word for programs, such as {@code too-precise}
 * @param message fact and remedy for the operator; it may quote data
 * @param summary for mail: the same without data, which may be personal, and without advice
 * @param advice the part of the message that is for the operator alone
 */
public record Problem(
    @Nullable String column, String code, String message, String summary, @Nullable String advice) {
  /**
   * The code for an empty value where one is needed. It is dropped for a value already rejected.
   */
  public static final String REQUIRED = "required";

  private static final int LONGEST_QUOTE = 60;

  /** A problem with no advice. */
  public Problem(@Nullable String column, String code, String message, String summary) {
    this(column, code, message, summary, null);
  }

  /** A problem of no one column. The message must hold no data. */
  public static Problem of(String code, String message) {
    return new Problem(null, code, message, message);
  }

  /** A problem of one column. The message must hold no data. */
  public static Problem inColumn(String column, String code, String message) {
    return new Problem(column, code, message, message);
  }

  /** A problem of one value. The predicate, such as "is not a date", must hold no data. */
  public static Problem ofValue(
      String column, @Nullable String value, String code, String predicate) {
    return new Problem(
        column, code, value == null ? predicate : quote(value) + " " + predicate, predicate);
  }

  /** Adds words that may hold data, such as a database's own message. */
  public Problem withDetail(String detail) {
    return new Problem(column, code, forSender() + ": " + detail, summary).withAdvice(advice);
  }

  /**
   * Adds what only the operator can do, such as setting an option. The sender's mail and reject
   * file leave it out.
   */
  public Problem withAdvice(@Nullable String words) {
    return words == null
        ? this
        : new Problem(
            column,
            code,
            message + "; " + words,
            summary,
            advice == null ? words : advice + "; " + words);
  }

  /** The same problem, after words that hold no data, such as its place. */
  public Problem after(String words) {
    return new Problem(column, code, words + message, words + summary, advice);
  }

  /** The message without its advice, for the reject file. */
  public String forSender() {
    return advice == null ? message : message.replace("; " + advice, "");
  }

  /** Quotes a value for a message, shortened if it is long. */
  public static String quote(String value) {
    if (value.length() <= LONGEST_QUOTE) {
      return '"' + value + '"';
    }
    boolean splitsPair = Character.isHighSurrogate(value.charAt(LONGEST_QUOTE - 1));
    return '"' + value.substring(0, splitsPair ? LONGEST_QUOTE - 1 : LONGEST_QUOTE) + "...\"";
  }
}
