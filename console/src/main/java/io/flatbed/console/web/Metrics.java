package io.flatbed.console.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.EnumMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import io.flatbed.api.report.Outcome;
import io.flatbed.console.access.Right;
import io.flatbed.engine.FeedStatus;
import io.flatbed.engine.ProjectHistory;
import java.util.List;
import java.util.stream.Stream;

/** The feeds that a token may see, in Prometheus's text format. */
record Metrics(Parts parts) {
  /** All are gauges, since {@code retain} shortens the history. */
  private static final class Gauge {
    private final String name;
    private final StringBuilder text = new StringBuilder();

    Gauge(String name, String help) {
      this.name = "flatbed_" + name;
      text.append("# HELP %1$s %2$s\n# TYPE %1$s gauge\n".formatted(this.name, help));
    }

    void set(String labels, long value) {
      text.append(name).append('{').append(labels).append("} ").append(value).append('\n');
    }
  }

  void show(Visit visit) {
    Gauge states = new Gauge("feed_state", "1 for the state that a feed is in.");
    Gauge needy = new Gauge("feed_needs_someone", "1 if it will stay so unless somebody acts.");
    Gauge delivering = new Gauge("feed_delivering", "1 while a delivery is under way.");
    Gauge deliveries = new Gauge("deliveries", "The deliveries in the history.");
    Gauge time =
        new Gauge("last_load_timestamp_seconds", "When the latest delivery that loaded began.");
    Gauge records = new Gauge("last_load_records", "The records of that delivery.");
    for (FeedStatus status : parts.statuses().recent()) {
      if (!visit.user().may(Right.VIEW, status.pipeline())) {
        continue;
      }
      String feed = label("feed", status.pipeline());
      Stream.of(FeedStatus.State.values())
          .forEach(
              state ->
                  states.set(feed + "," + label("state", state), state == status.state() ? 1 : 0));
      needy.set(feed, status.needsSomeone() ? 1 : 0);
      delivering.set(feed, parts.feeds().activity().of(status.pipeline()).isPresent() ? 1 : 0);
      List<ProjectHistory.Summary> past = parts.feeds().readableDeliveries(status.pipeline());
      Multiset<Outcome> outcomes =
          EnumMultiset.create(
              Lists.transform(past, ProjectHistory.Summary::outcome), Outcome.class);
      Stream.of(Outcome.values())
          .forEach(
              outcome ->
                  deliveries.set(feed + "," + label("outcome", outcome), outcomes.count(outcome)));
      Lists.reverse(past).stream()
          .filter(one -> one.outcome().isCommitted())
          .findFirst()
          .ifPresent(
              last -> {
                time.set(feed, last.time().toEpochSecond());
                records.set(feed + "," + label("kind", "loaded"), last.counts().loaded());
                records.set(feed + "," + label("kind", "rejected"), last.counts().rejected());
              });
    }
    visit
        .exchange()
        .http()
        .contentType("text/plain; version=0.0.4; charset=utf-8")
        .result(
            Stream.of(states, needy, delivering, deliveries, time, records)
                .map(gauge -> gauge.text)
                .collect(joining())
                .getBytes(UTF_8));
  }

  private static String label(String name, Object value) {
    return name
        + "=\""
        + value.toString().replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n")
        + "\"";
  }
}
