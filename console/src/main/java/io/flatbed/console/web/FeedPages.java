package io.flatbed.console.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import io.flatbed.console.access.Right;
import io.flatbed.console.access.User;
import io.flatbed.console.draft.Draft;
import io.flatbed.console.view.Board;
import io.flatbed.console.view.Chart;
import io.flatbed.console.view.FeedRow;
import io.flatbed.console.view.FeedView;
import io.flatbed.console.view.Links;
import io.flatbed.console.view.Words;
import io.flatbed.console.view.Yaml;
import io.flatbed.engine.Feed;
import io.flatbed.engine.FeedStatus;
import io.flatbed.engine.Loaded;
import io.flatbed.engine.Outline;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;

/** The board, each feed's page, and what operators do there. */
record FeedPages(Parts parts) {
  private static final int LATEST = 10;

  void addTo(Gate gate) {
    gate.page("/", this::showBoard);
    gate.page("/feed", this::showFeed);
    gate.action("/feed/run", visit -> ask(visit, "ran", parts.errands()::runNow));
    gate.action("/feed/check", visit -> ask(visit, "checked", parts.errands()::check));
    gate.action("/feed/pause", visit -> setPaused(visit, true));
    gate.action("/feed/resume", visit -> setPaused(visit, false));
  }

  private void showBoard(Visit visit) {
    Map<String, String> waiting = waiting(visit);
    List<FeedRow> rows = new ArrayList<>();
    for (FeedStatus status : visit.visible(parts.statuses().recent())) {
      rows.add(rowOf(status, waiting));
    }
    rows.sort(FeedRow.byUrgency());
    visit.exchange().show("board", new Board(rows, visit.exchange().query("state")));
  }

  private void showFeed(Visit visit) throws IOException {
    String name = visit.feed(Right.VIEW);
    User user = visit.user();
    Optional<Outline> outline = parts.feeds().outline(name);
    boolean mayOperate = user.may(Right.OPERATE, name);
    Loaded loaded = parts.feeds().find(name).orElseThrow(() -> Refusal.noSuch("feed"));
    FeedStatus status =
        statusOf(name, visit.visible(parts.statuses().recent()))
            .or(() -> statusOf(name, visit.visible(parts.statuses().exact())))
            .orElseThrow(() -> Refusal.noSuch("feed"));
    visit
        .exchange()
        .show(
            "feed",
            new FeedView(
                rowOf(status, waiting(visit)),
                outline,
                outline.stream()
                    .flatMap(flow -> flow.needs().stream())
                    .filter(need -> user.may(Right.VIEW, need))
                    .toList(),
                mayOperate ? loaded.diagnostics() : List.of(),
                mayOperate && loaded instanceof Loaded.Valid valid ? yamlOf(valid.feed()) : "",
                Lists.reverse(parts.feeds().readableDeliveries(name)).stream()
                    .limit(LATEST)
                    .toList(),
                parts
                    .errands()
                    .latest(name)
                    .filter(any -> mayOperate)
                    .map(errand -> errand.inWords(visit::withoutOthers)),
                parts.drafts().unfinished().stream()
                    .filter(draft -> draft.feed().equals(name))
                    .filter(
                        draft ->
                            draft.by().equals(user.name()) || (mayOperate && draft.isSubmitted()))
                    .toList(),
                user.may(Right.SEND, name),
                mayOperate,
                parts.accounts().options().uploadLimit()));
  }

  private void ask(Visit visit, String action, BiConsumer<String, String> errand)
      throws IOException {
    String feed = visit.feed(Right.OPERATE);
    visit.audit(action, feed, "");
    errand.accept(feed, visit.user().name());
    visit.exchange().seeOther(Links.feed(feed));
  }

  private void setPaused(Visit visit, boolean paused) throws IOException {
    String feed = visit.feed(Right.OPERATE);
    visit.audit(paused ? "paused" : "resumed", feed, "");
    parts.feeds().project().only(List.of(feed)).setPaused(paused);
    parts.statuses().exact();
    visit.exchange().seeOther(Links.feed(feed));
  }

  /** For each feed that has files waiting, why. */
  private Map<String, String> waiting(Visit visit) {
    Map<String, String> reasons =
        new HashMap<>(Maps.transformValues(parts.statuses().waiting(), visit::withoutOthers));
    parts.drafts().unfinished().stream()
        .filter(Draft::isSubmitted)
        .collect(Collectors.groupingBy(Draft::feed, Collectors.counting()))
        .forEach(
            (feed, count) ->
                reasons.putIfAbsent(
                    feed, Words.count(count, "upload") + (count == 1 ? " waits" : " wait")));
    return reasons;
  }

  private FeedRow rowOf(FeedStatus status, Map<String, String> waiting) {
    String name = status.pipeline();
    return new FeedRow(
        status,
        waiting.getOrDefault(name, ""),
        parts.feeds().activity().of(name),
        Chart.of(parts.feeds().readableDeliveries(name)));
  }

  /** An editor may be saving it just now. */
  private String yamlOf(Feed feed) {
    try {
      return Yaml.withoutSecrets(
          new String(Files.readAllBytes(feed.file()), UTF_8), parts.engine()::redact);
    } catch (IOException e) {
      return "# It cannot be read just now.";
    }
  }

  private static Optional<FeedStatus> statusOf(String name, List<FeedStatus> all) {
    return all.stream().filter(status -> status.pipeline().equals(name)).findFirst();
  }
}
