package io.flatbed.core.config;

import io.flatbed.api.report.Report;
import java.util.Locale;

/** What a notifier can be told of: each outcome, and two things more. */
public enum Event {
  LOADED,
  PARTIAL,
  DUPLICATE,
  REJECTED,
  FAILED,
  IN_DOUBT,
  LATE,
  DRIFT;

  public static Event of(Report report) {
    return report.kind() == Report.Kind.LATE ? LATE : valueOf(report.outcome().name());
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
