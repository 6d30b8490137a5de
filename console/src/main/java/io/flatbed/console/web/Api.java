package io.flatbed.console.web;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import com.google.common.collect.Sets;
import io.flatbed.api.report.Outcome;
import io.flatbed.api.report.Report;
import io.flatbed.console.access.Right;
import io.flatbed.console.draft.Draft;
import io.flatbed.console.view.Links;
import io.flatbed.console.view.Search;
import io.flatbed.console.work.Errands;
import io.flatbed.engine.ProjectHistory;
import io.flatbed.engine.Result;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** The JSON API. Its results are those of {@code --json}, with only what the token may see. */
record Api(Parts parts) {
  private static final int MOST_LISTED = 500;

  /** Proxies end a request that is silent for a minute. */
  private static final Duration PATIENCE = Duration.ofSeconds(45);

  void addTo(Gate gate) {
    gate.api(HandlerType.GET, "/api/status", this::status);
    gate.api(HandlerType.GET, "/api/deliveries", this::deliveries);
    gate.api(
        HandlerType.GET,
        "/api/delivery",
        visit -> visit.exchange().json(jsonOf(visit, visit.delivery(Right.VIEW))));
    gate.api(HandlerType.POST, "/api/upload", this::upload);
    gate.api(HandlerType.PUT, "/api/upload", this::upload);
    gate.api(HandlerType.GET, "/api/upload", visit -> answer(visit, visit.draft()));
    gate.api(HandlerType.DELETE, "/api/upload", this::withdraw);
    gate.api(HandlerType.POST, "/api/run", this::run);
  }

  private void status(Visit visit) {
    ObjectNode answer = JsonNodeFactory.instance.objectNode();
    ArrayNode feeds = answer.putArray("feeds");
    visit
        .visible(parts.statuses().exact())
        .forEach(status -> feeds.addRawValue(new RawValue(status.toJson())));
    visit.exchange().json(answer.toString());
  }

  private void deliveries(Visit visit) throws IOException {
    Search.Found found =
        DeliveryPages.search(
            visit, Math.max(1, Math.min(MOST_LISTED, visit.exchange().number("limit", 50))));
    ObjectNode answer = JsonNodeFactory.instance.objectNode();
    ArrayNode deliveries = answer.putArray("deliveries");
    for (ProjectHistory.Summary past : found.deliveries()) {
      Optional<ProjectHistory.Details> details =
          parts.feeds().history().find(past.pipeline(), past.delivery());
      if (details.isPresent()) {
        deliveries.addRawValue(new RawValue(jsonOf(visit, details.get())));
      }
    }
    visit
        .exchange()
        .json(
            answer
                .put(
                    "before",
                    found
                        .older()
                        .map(
                            any -> found.deliveries().get(found.deliveries().size() - 1).delivery())
                        .orElse(null))
                .toString());
  }

  private void upload(Visit visit) throws IOException, InterruptedException {
    Exchange exchange = visit.exchange();
    Set<String> unknown =
        Sets.difference(
            exchange.http().queryParamMap().keySet(), Set.of("feed", "name", "dry-run"));
    boolean isDryRun = exchange.http().queryParamMap().containsKey("dry-run");
    // A slip in asking for a dry run must not load the file.
    if (!unknown.isEmpty() || (isDryRun && !exchange.query("dry-run").matches("|true"))) {
      throw new Refusal(
          HttpStatus.BAD_REQUEST,
          "an upload takes feed, name and perhaps dry-run=true, and nothing else");
    }
    Draft draft =
        new Uploads(parts)
            .ofFeed(
                visit,
                Optional.of(exchange.header("Idempotency-Key"))
                    .filter(key -> !key.isEmpty() && !isDryRun));
    if (isDryRun) {
      tryOut(visit, draft);
      return;
    }
    synchronized (draft) {
      if (draft.state().stage() == Draft.Stage.OPEN) {
        visit.audit("submitted", draft.feed(), draft.name());
        parts.loader().submit(draft, draft.state().revision());
      }
    }
    draft.await(
        state -> state.stage() != Draft.Stage.SUBMITTED || !state.remark().isEmpty(), PATIENCE);
    answer(visit, draft);
  }

  private void tryOut(Visit visit, Draft draft) throws IOException, InterruptedException {
    parts.checker().check(draft);
    Draft.State state = draft.await(now -> !now.isChecking(), Duration.ofDays(1));
    parts.drafts().discard(draft);
    Report report =
        state.verdict().orElseThrow(() -> new Refusal(HttpStatus.CONFLICT, state.remark()));
    visit.exchange().http().status(statusOf(report.outcome()));
    visit
        .exchange()
        .json(new Result(visit.sightOfTheirOwn(draft.feed()).of(report), List.of()).toJson());
  }

  private void withdraw(Visit visit) throws IOException, InterruptedException {
    Draft draft = visit.draft();
    visit.audit("withdrew", draft.feed(), draft.name());
    parts.loader().withdraw(draft);
    draft.await(state -> state.stage() != Draft.Stage.SUBMITTED, PATIENCE);
    parts.drafts().discard(draft);
    visit.exchange().json("{}");
  }

  private void answer(Visit visit, Draft draft) throws IOException {
    Draft.State state = draft.state();
    Exchange exchange = visit.exchange();
    if (state.stage() == Draft.Stage.OPEN) {
      throw new Refusal(
          HttpStatus.CONFLICT, "it has not been loaded, and will not be: " + state.remark());
    } else if (state.stage() == Draft.Stage.SUBMITTED) {
      String link = Links.to("/api/upload", "id", draft.id());
      exchange.http().status(HttpStatus.ACCEPTED).header("Location", link);
      exchange.json(
          JsonNodeFactory.instance
              .objectNode()
              .put(
                  "waiting",
                  state.remark().isEmpty() ? "it is loading" : visit.withoutOthers(state.remark()))
              .put("location", link)
              .toString());
      return;
    }
    ProjectHistory.Details delivery =
        parts
            .feeds()
            .history()
            .find(draft.feed(), state.delivery())
            .orElseThrow(
                () ->
                    new Refusal(
                        HttpStatus.GONE,
                        "it became delivery "
                            + state.delivery()
                            + ", which is not in the history; do not send it again"));
    exchange.http().status(statusOf(delivery.report().outcome()));
    exchange.json(jsonOf(visit, delivery));
  }

  private void run(Visit visit) throws IOException {
    String feed = visit.feed(Right.OPERATE);
    visit.audit("ran", feed, "");
    Optional<Errands.Done> done =
        parts
            .errands()
            .runNow(feed, visit.user().name())
            .done()
            .thenApply(Optional::of)
            .completeOnTimeout(Optional.empty(), PATIENCE.toSeconds(), TimeUnit.SECONDS)
            .join();
    ObjectNode answer = JsonNodeFactory.instance.objectNode();
    ArrayNode deliveries = answer.putArray("deliveries");
    ArrayNode troubles = answer.putArray("troubles");
    for (Result result : done.map(Errands.Done::results).orElse(List.of())) {
      deliveries.addRawValue(
          new RawValue(
              new Result(visit.sightOf(result.report()).of(result.report()), result.pending())
                  .toJson()));
    }
    done.stream()
        .flatMap(ended -> ended.remarks().stream())
        .filter(Errands.Remark::isTrouble)
        .forEach(remark -> troubles.add(visit.withoutOthers(remark.words())));
    visit
        .exchange()
        .http()
        .status(
            done.isEmpty()
                ? HttpStatus.ACCEPTED
                : !troubles.isEmpty()
                    ? HttpStatus.CONFLICT
                    : done.get().results().stream()
                        .map(result -> statusOf(result.report().outcome()))
                        .max(Comparator.comparing(HttpStatus::getCode))
                        .orElse(HttpStatus.OK));
    visit.exchange().json(answer.toString());
  }

  private static String jsonOf(Visit visit, ProjectHistory.Details delivery) throws IOException {
    return new Result(visit.sightOf(delivery.report()).of(delivery.report()), delivery.pending())
        .toJson();
  }

  private static HttpStatus statusOf(Outcome outcome) {
    return outcome.exitCode() == 0
        ? HttpStatus.OK
        : outcome == Outcome.REJECTED
            ? HttpStatus.UNPROCESSABLE_CONTENT
            : HttpStatus.SERVICE_UNAVAILABLE;
  }
}
