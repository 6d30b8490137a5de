package io.flatbed.api;

import io.flatbed.api.option.Placeholders;
import io.flatbed.api.report.Report;
import java.io.IOException;
import java.util.List;
import org.pf4j.ExtensionPoint;

/**
 * Tells someone about a delivery, after its outcome is settled. The engine handles the option
 * {@code when}.
 */
public interface Notifier extends ExtensionPoint {

  /**
   * What every notifier's templates may use. {@code event} is the word of {@code when} that it is
   * called for, and {@code drift} says how the columns have changed, if it asks for that.
   */
  List<String> PLACEHOLDERS =
      List.of(
          "pipeline", "outcome", "event", "drift", "read", "loaded", "rejected", "rejects.path");

  /**
   * Sends the news, at least once: if it throws or the process dies, a later run calls it again.
   *
   * @param placeholders the delivery's, with {@link #PLACEHOLDERS}
   */
  void send(Report report, Placeholders placeholders, Environment environment) throws IOException;

  /**
   * One that reaches nothing but a database among the connections. Only these run in {@code flatbed
   * test}.
   */
  interface OnDatabase extends Notifier {}
}
