package io.flatbed.console.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Lists;
import io.flatbed.console.access.Right;
import io.flatbed.console.access.User;
import io.flatbed.console.view.Board;
import io.flatbed.console.view.Chart;
import io.flatbed.console.view.FeedRow;
import io.flatbed.console.view.FeedView;
import io.flatbed.console.view.Links;
import io.flatbed.console.view.Yaml;
import io.flatbed.engine.Feed;
import io.flatbed.engine.FeedStatus;
import io.flatbed.engine.Loaded;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;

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

  private void showBoard(Visit visit) throws IOException {
    Map<String, String> waiting = parts.statuses().waiting();
    List<FeedRow> rows = new ArrayList<>();
    for (FeedStatus status : parts.statuses().recent()) {
      if (visit.user().may(Right.VIEW, status.pipeline())) {
        rows.add(rowOf(status, waiting));
      }
    }
    rows.sort(FeedRow.byUrgency());
    visit.exchange().show("board", new Board(rows, visit.exchange().query("state")));
  }

  private void showFeed(Visit visit) throws IOException {
    String name = visit.feed(Right.VIEW);
    User user = visit.user();
    boolean mayOperate = user.may(Right.OPERATE, name);
    Loaded loaded = parts.feeds().find(name).orElseThrow(() -> Refusal.noSuch("feed"));
    FeedStatus status =
        statusOf(name, parts.statuses().recent())
            .or(() -> statusOf(name, parts.statuses().exact()))
            .orElseThrow(() -> Refusal.noSuch("feed"));
    visit
        .exchange()
        .show(
            "feed",
            new FeedView(
                rowOf(status, parts.statuses().waiting()),
                parts.feeds().outline(name),
                mayOperate ? loaded.diagnostics() : List.of(),
                mayOperate && loaded instanceof Loaded.Valid valid ? yamlOf(valid.feed()) : "",
                Lists.reverse(parts.feeds().history().of(name)).stream().limit(LATEST).toList(),
                parts.errands().latest(name).filter(any -> mayOperate),
                parts.drafts().unfinished().stream()
                    .filter(draft -> draft.feed().equals(name) && draft.by().equals(user.name()))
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

  private FeedRow rowOf(FeedStatus status, Map<String, String> waiting) throws IOException {
    String name = status.pipeline();
    return new FeedRow(
        status,
        waiting.getOrDefault(name, ""),
        parts.feeds().activity().of(name),
        Chart.of(parts.feeds().history().of(name)));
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
