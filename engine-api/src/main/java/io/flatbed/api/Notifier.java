package io.flatbed.api;

import io.flatbed.api.option.Placeholders;
import io.flatbed.api.report.Report;
import java.io.IOException;
import org.pf4j.ExtensionPoint;

/**
 * Tells someone about a delivery, after its outcome is settled. The engine handles the option
 * {@code when}.
 */
public interface Notifier extends ExtensionPoint {
  /**
   * Sends the news, at least once: if it throws or the process dies, a later run calls it again.
   *
   * @param placeholders the delivery's, with {@code ${outcome}} and {@code ${rejects.path}}
   */
  void send(Report report, Placeholders placeholders, Environment environment) throws IOException;
}
