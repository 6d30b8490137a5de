package io.flatbed.console.web;

import com.google.common.base.Suppliers;
import io.flatbed.api.report.Report;
import io.flatbed.console.access.Right;
import io.flatbed.console.access.User;
import io.flatbed.console.draft.Draft;
import io.flatbed.console.view.Sight;
import io.flatbed.engine.FeedStatus;
import io.flatbed.engine.ProjectHistory;
import io.flatbed.engine.Submitted;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * A request by someone who is known. A feed, a delivery or a draft is had only through it, with
 * their rights checked.
 */
record Visit(Exchange exchange, User user, Supplier<List<String>> hidden) {
  Visit(Exchange exchange, User user) {
    this(
        exchange,
        user,
        Suppliers.memoize(
            () ->
                exchange.parts().feeds().names().stream()
                    .filter(name -> !user.may(Right.VIEW, name))
                    .toList()));
  }

  /** Every feed that they may see. */
  List<String> feeds() {
    return exchange.parts().feeds().names().stream()
        .filter(name -> user.may(Right.VIEW, name))
        .sorted()
        .toList();
  }

  /** The feed that the address names. */
  String feed(Right right) throws IOException {
    String feed = exchange.query("feed");
    if (!user.may(Right.VIEW, feed) || exchange.parts().feeds().find(feed).isEmpty()) {
      throw Refusal.noSuch("feed");
    }
    require(user.may(right, feed), right, feed);
    return feed;
  }

  /** The delivery that the address names. */
  ProjectHistory.Details delivery(Right right) throws IOException {
    return exchange
        .parts()
        .feeds()
        .history()
        .find(feed(right), exchange.query("id"))
        .orElseThrow(() -> Refusal.noSuch("delivery"));
  }

  /** The same, where its values are to be shown or changed. */
  ProjectHistory.Details deliveryWithValues(Right right) throws IOException {
    ProjectHistory.Details delivery = delivery(right);
    require(sightOf(delivery.report()).hasValues(), Right.DATA, delivery.summary().pipeline());
    return delivery;
  }

  /** The draft that the address names, which must be their own. */
  Draft draft() throws IOException {
    Draft draft =
        exchange
            .parts()
            .drafts()
            .find(exchange.query("id"))
            .filter(found -> found.by().equals(user.name()))
            .orElseThrow(() -> Refusal.noSuch("file"));
    require(user.may(Right.SEND, draft.feed()), Right.SEND, draft.feed());
    require(
        user.may(Right.DATA, draft.feed())
            || draft.mends().isEmpty()
            || hasSent(draft.feed(), draft.mends()),
        Right.DATA,
        draft.feed());
    return draft;
  }

  Sight sightOf(Report report) throws IOException {
    return user.may(Right.DATA, report.pipeline()) || hasSent(report.pipeline(), report.delivery())
        ? sightOfTheirOwn(report.pipeline())
        : Sight.WITHOUT_VALUES;
  }

  /** Advice, and a database's own words about a failure, may hold values of other files. */
  Sight sightOfTheirOwn(String feed) {
    return user.may(Right.OPERATE, feed) && user.may(Right.DATA, feed)
        ? Sight.ALL
        : Sight.AS_SENDER;
  }

  /** Words about a feed, unless they say that it is held by one that is not theirs to see. */
  String withoutOthers(String words) {
    return words.contains("is held: ") ? holdWithoutOthers(words) : words;
  }

  private String holdWithoutOthers(String why) {
    return hidden.get().stream().anyMatch(name -> why.contains(name + " "))
        ? "it waits for another feed"
        : why;
  }

  /** The feeds that they may see, as they may see them. */
  List<FeedStatus> visible(List<FeedStatus> all) {
    return all.stream()
        .filter(status -> user.may(Right.VIEW, status.pipeline()))
        .map(
            status ->
                status.state() == FeedStatus.State.HELD
                    ? new FeedStatus(
                        status.pipeline(),
                        status.state(),
                        holdWithoutOthers(status.why()),
                        status.needsSomeone(),
                        status.last(),
                        status.next())
                    : status)
        .toList();
  }

  /** A draft for a feed that they operate, or else their own. */
  Draft draftToWithdraw() throws IOException {
    Optional<Draft> operated =
        exchange
            .parts()
            .drafts()
            .find(exchange.query("id"))
            .filter(draft -> user.may(Right.OPERATE, draft.feed()));
    return operated.isPresent() ? operated.get() : draft();
  }

  void audit(String action, String feed, String detail) throws IOException {
    exchange.audit(user.name(), action, feed, detail);
  }

  /**
   * The values of a file that they uploaded are no secret from them. To retry another's is not to
   * send it.
   */
  private boolean hasSent(String feed, String delivery) throws IOException {
    Optional<Submitted> own =
        exchange
            .parts()
            .feeds()
            .history()
            .find(feed, delivery)
            .flatMap(ProjectHistory.Details::submitted)
            .filter(submitted -> submitted.by().equals(user.name()));
    Optional<String> mended = own.map(Submitted::mends);
    return own.isPresent() && (mended.isEmpty() || hasSent(feed, mended.get()));
  }

  private void require(boolean hasIt, Right right, String feed) throws IOException {
    if (!hasIt) {
      audit("refused", feed, exchange.http().path());
      throw new Refusal(
          HttpStatus.FORBIDDEN,
          "that takes the right "
              + right.key()
              + " for "
              + feed
              + "; ask whoever runs this console");
    }
  }
}
