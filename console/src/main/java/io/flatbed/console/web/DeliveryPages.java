package io.flatbed.console.web;

import com.google.common.base.Ascii;
import io.flatbed.api.report.Outcome;
import io.flatbed.console.access.Right;
import io.flatbed.console.view.DeliveryView;
import io.flatbed.console.view.Grid;
import io.flatbed.console.view.Links;
import io.flatbed.console.view.RecordsView;
import io.flatbed.console.view.Search;
import io.flatbed.console.view.Sight;
import io.flatbed.engine.BadRecordList;
import io.flatbed.engine.Outline;
import io.flatbed.engine.ProjectHistory;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Searching deliveries, each one's page, and its bad records. */
record DeliveryPages(Parts parts) {
  private static final int PER_PAGE = 50;

  void addTo(Gate gate) {
    gate.page("/deliveries", visit -> visit.exchange().show("deliveries", search(visit, PER_PAGE)));
    gate.page(
        "/delivery",
        visit -> visit.exchange().show("delivery", viewOf(visit, visit.delivery(Right.VIEW))));
    gate.page("/delivery/records", this::showRecords);
    gate.page("/delivery/download", this::download);
    gate.action("/delivery/retry", this::retry);
    gate.action("/delivery/replay", this::replay);
  }

  static Search.Found search(Visit visit, int most) throws IOException {
    Exchange exchange = visit.exchange();
    if (!exchange.query("feed").isEmpty()) {
      visit.feed(Right.VIEW);
    }
    if (!exchange.query("outcome").isEmpty()
        && Stream.of(Outcome.values())
            .map(Outcome::toString)
            .noneMatch(exchange.query("outcome")::equals)) {
      throw new Refusal(
          HttpStatus.BAD_REQUEST, "outcome must be one of " + List.of(Outcome.values()));
    }
    return new Search(
            exchange.query("feed"),
            exchange.query("outcome"),
            exchange.query("text"),
            exchange.day("from"),
            exchange.day("to"),
            exchange.query("before"))
        .in(visit.feeds(), exchange.parts().feeds().history(), most);
  }

  /** Which of a delivery's reject files the address means. */
  static int rejectFile(Exchange exchange, ProjectHistory.Details delivery) {
    int number = exchange.number("file", 0);
    if (number >= delivery.report().rejectFiles().size()) {
      throw Refusal.noSuch("reject file");
    }
    return number;
  }

  /** A name for its corrections that is fit for a header and for any disk. */
  static String nameOfCorrections(ProjectHistory.Details delivery, String end) {
    String file = delivery.summary().file();
    String stem =
        Ascii.truncate(
            file.replaceFirst("(?s)(_mended_\\w+)?\\.[^.]*(\\.(gz|bz2|pgp|gpg|asc))*$", "")
                .replaceAll("[^A-Za-z0-9-]+", "_"),
            100,
            "");
    return stem + "_" + end + ".csv";
  }

  private DeliveryView viewOf(Visit visit, ProjectHistory.Details delivery) throws IOException {
    String feed = delivery.summary().pipeline();
    Sight sight = visit.sightOf(delivery.report());
    Optional<Outline> outline = parts.feeds().outline(feed);
    return new DeliveryView(
        delivery,
        sight.of(delivery.report()),
        sight,
        parts.feeds().history().of(feed).stream()
            .filter(later -> later.follows().equals(delivery.summary().delivery()))
            .toList(),
        visit.user().may(Right.SEND, feed),
        visit.user().may(Right.OPERATE, feed),
        outline.filter(Outline::takesFiles).isPresent(),
        outline.filter(Outline::replays).isPresent(),
        parts.accounts().options().uploadLimit());
  }

  private void showRecords(Visit visit) throws IOException {
    Exchange exchange = visit.exchange();
    DeliveryView delivery = viewOf(visit, visit.deliveryWithValues(Right.VIEW));
    ProjectHistory.Summary summary = delivery.summary();
    int number = rejectFile(exchange, delivery.details());
    Optional<BadRecordList> list =
        parts.rejects().get(summary.pipeline(), summary.delivery(), number);
    Optional<Grid> grid = Optional.empty();
    if (list.isPresent()) {
      visit.audit("looked at bad records", summary.pipeline(), summary.delivery());
      grid =
          Optional.of(
              Grid.of(
                  Links.with(delivery.link("records"), "file", number),
                  list.get(),
                  exchange.number("rule", -1),
                  exchange.number("page", 1),
                  List.of()));
    }
    exchange.show("records", new RecordsView(delivery, number, grid));
  }

  /** It is whole before its first byte goes, so that a fault cannot pass for a shorter file. */
  private void download(Visit visit) throws IOException {
    ProjectHistory.Details delivery = visit.deliveryWithValues(Right.VIEW);
    ProjectHistory.Summary summary = delivery.summary();
    int number = rejectFile(visit.exchange(), delivery);
    visit.audit("downloaded bad records", summary.pipeline(), summary.delivery());
    visit
        .exchange()
        .http()
        .result(parts.rejects().open(summary.pipeline(), summary.delivery(), number))
        .contentType("text/csv; charset=utf-8")
        .header(
            "Content-Disposition",
            "attachment; filename=\"" + nameOfCorrections(delivery, "rejects") + "\"");
  }

  /** A delivery that failed has left its file where it was, and so is due. */
  private void retry(Visit visit) throws IOException {
    ProjectHistory.Summary delivery = visit.delivery(Right.OPERATE).summary();
    visit.audit("retried", delivery.pipeline(), delivery.delivery());
    if (delivery.outcome() == Outcome.REJECTED) {
      parts.errands().retry(delivery.pipeline(), delivery.delivery(), visit.user().name());
    } else {
      parts.errands().runNow(delivery.pipeline(), visit.user().name());
    }
    visit.exchange().seeOther(Links.feed(delivery.pipeline()));
  }

  private void replay(Visit visit) throws IOException {
    ProjectHistory.Summary delivery = visit.delivery(Right.OPERATE).summary();
    visit.audit("replayed", delivery.pipeline(), delivery.delivery());
    parts.errands().replay(delivery.pipeline(), delivery.delivery(), visit.user().name());
    visit.exchange().seeOther(Links.feed(delivery.pipeline()));
  }
}
