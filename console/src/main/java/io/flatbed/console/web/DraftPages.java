package io.flatbed.console.web;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.flatbed.api.report.Outcome;
import io.flatbed.console.access.Credentials;
import io.flatbed.console.access.Right;
import io.flatbed.console.draft.Draft;
import io.flatbed.console.draft.Drafts;
import io.flatbed.console.view.DraftView;
import io.flatbed.console.view.Grid;
import io.flatbed.console.view.Links;
import io.flatbed.engine.Amendments;
import io.flatbed.engine.BadRecordList;
import io.flatbed.engine.ProjectHistory;
import io.flatbed.engine.Trial;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Handing a file in: uploading or mending it, its dry run, and loading it. */
record DraftPages(Parts parts) {
  /** Most files are through by then, and so show no page in between. */
  private static final Duration PATIENCE = Duration.ofSeconds(1);

  /** What stands in the form for a header that is to be left out. No column has such a name. */
  private static final String LEAVE_OUT = " ";

  void addTo(Gate gate) {
    gate.action(
        "/feed/upload",
        visit -> uploaded(visit, new Uploads(parts).ofFeed(visit, Optional.empty())));
    gate.action("/delivery/upload", this::sendBack);
    gate.action("/delivery/mend", this::mend);
    gate.page("/draft", this::show);
    gate.action("/draft/check", visit -> check(visit, visit.draft()));
    gate.action("/draft/map", this::map);
    gate.action("/draft/unmap", this::unmap);
    gate.action("/draft/edit", this::edit);
    gate.action("/draft/undo", this::undo);
    gate.action("/draft/submit", this::submit);
    gate.action("/draft/withdraw", this::withdraw);
    gate.action("/draft/discard", this::discard);
  }

  private void uploaded(Visit visit, Draft draft) {
    parts.checker().check(draft);
    visit
        .exchange()
        .json(
            JsonNodeFactory.instance.objectNode().put("next", Links.draft(draft.id())).toString());
  }

  private void sendBack(Visit visit) throws IOException {
    ProjectHistory.Details delivery = visit.deliveryWithValues(Right.SEND);
    uploaded(
        visit,
        new Uploads(parts)
            .receive(visit, corrections(visit, delivery, Draft.Kind.RETURNED_RECORDS)));
  }

  private void mend(Visit visit) throws IOException, InterruptedException {
    ProjectHistory.Details delivery = visit.deliveryWithValues(Right.SEND);
    ProjectHistory.Summary summary = delivery.summary();
    visit.audit("began to mend", summary.pipeline(), summary.delivery());
    if (delivery.canBeMended()) {
      check(
          visit,
          parts
              .drafts()
              .create(
                  new Drafts.Request(
                      summary.pipeline(),
                      visit.user().name(),
                      Draft.Kind.REJECTED_FILE,
                      summary.file(),
                      summary.delivery(),
                      Optional.empty()),
                  out -> {}));
      return;
    }
    int number = DeliveryPages.rejectFile(visit.exchange(), delivery);
    check(
        visit,
        parts
            .drafts()
            .create(
                corrections(visit, delivery, Draft.Kind.BAD_RECORDS),
                out ->
                    parts
                        .feeds()
                        .require(summary.pipeline())
                        .copyRejects(summary.delivery(), number, out)));
  }

  /** Each has a name of its own, since outputs may be named after it. */
  private static Drafts.Request corrections(
      Visit visit, ProjectHistory.Details delivery, Draft.Kind kind) {
    ProjectHistory.Summary summary = delivery.summary();
    if (summary.outcome() != Outcome.PARTIAL) {
      throw new Refusal(
          HttpStatus.CONFLICT,
          "only a partial delivery takes corrections; correct the whole file, and upload that");
    }
    return new Drafts.Request(
        summary.pipeline(),
        visit.user().name(),
        kind,
        DeliveryPages.nameOfCorrections(
            delivery, "mended_" + Credentials.newToken().substring(0, 8)),
        summary.delivery(),
        Optional.empty());
  }

  private void show(Visit visit) throws IOException {
    Draft draft = visit.draft();
    Exchange exchange = visit.exchange();
    DraftView view;
    // A dry run that ends deletes the files of the one before.
    synchronized (draft) {
      Draft.State state = draft.state();
      if (state.stage() == Draft.Stage.DONE) {
        leaveFor(Links.delivery(draft.feed(), state.delivery()), exchange);
        return;
      }
      Optional<Trial> trial = state.check().map(Draft.Check::trial);
      SortedMap<Integer, BadRecordList> lists =
          trial.map(Trial::badRecords).orElse(new TreeMap<>());
      int input =
          lists.isEmpty() || lists.containsKey(exchange.number("input", -1))
              ? exchange.number("input", 0)
              : lists.firstKey();
      BadRecordList list = lists.get(input);
      view =
          new DraftView(
              draft,
              state,
              visit.withoutOthers(state.remark()),
              trial.map(Trial::report).map(visit.sightOfTheirOwn(draft.feed())::of),
              parts.feeds().activity().of(draft.feed()),
              input,
              list == null || state.isChecking()
                  ? Optional.empty()
                  : Optional.of(
                      Grid.of(
                          Links.with(Links.draft(draft.id()), "input", input),
                          list,
                          exchange.number("rule", -1),
                          exchange.number("page", 1),
                          state.unchecked().stream()
                              .filter(edit -> edit.input() == input)
                              .toList())));
    }
    exchange.show("draft", view);
  }

  private static void leaveFor(String link, Exchange exchange) {
    if (exchange.header("HX-Request").isEmpty()) {
      exchange.seeOther(link);
    } else {
      exchange.http().header("HX-Redirect", link);
    }
  }

  private void check(Visit visit, Draft draft) throws IOException, InterruptedException {
    visit.audit("checked a file", draft.feed(), draft.name());
    parts.checker().check(draft);
    showWhen(state -> !state.isChecking(), visit, draft);
  }

  private void map(Visit visit) throws IOException, InterruptedException {
    Draft draft = visit.draft();
    Draft.State state = draft.state();
    Trial trial =
        state
            .check()
            .orElseThrow(() -> new Refusal(HttpStatus.CONFLICT, "the file must be checked first"))
            .trial();
    List<Amendments.Rename> renames = new ArrayList<>(state.amendments().renames());
    Set<String> free = new HashSet<>(trial.report().drift().missing());
    int place = 0;
    for (String header : trial.samples().keySet()) {
      String column = visit.exchange().field("header-" + place++);
      if (!column.isEmpty() && !column.equals(LEAVE_OUT) && !free.remove(column)) {
        throw new Refusal(
            HttpStatus.BAD_REQUEST,
            "the column " + column + " can take only one header; go back, and choose again");
      } else if (!column.isEmpty()) {
        renames.add(new Amendments.Rename(header, column.equals(LEAVE_OUT) ? null : column));
      }
    }
    visit.audit("mapped headers", draft.feed(), draft.name());
    draft.rename(revision(visit), renames);
    check(visit, draft);
  }

  private void unmap(Visit visit) throws IOException, InterruptedException {
    Draft draft = visit.draft();
    visit.audit("took back its changes", draft.feed(), draft.name());
    draft.rename(revision(visit), List.of());
    check(visit, draft);
  }

  private void edit(Visit visit) throws IOException {
    Draft draft = visit.draft();
    Exchange exchange = visit.exchange();
    int input = exchange.number("input", 0);
    int record = exchange.number("record", 0);
    int cell = exchange.number("cell", 0);
    visit.audit("changed a cell", draft.feed(), draft.name());
    draft.edit(
        revision(visit),
        input,
        record,
        cell,
        exchange.field("value"),
        !exchange.field("alike").isEmpty());
    exchange.seeOther(
        Links.to(
                "/draft",
                "id",
                draft.id(),
                "input",
                input,
                "rule",
                exchange.field("rule"),
                "page",
                exchange.number("page", 1))
            + "#cell-"
            + record
            + "-"
            + cell);
  }

  private void undo(Visit visit) throws IOException, InterruptedException {
    Draft draft = visit.draft();
    visit.audit("took back a change", draft.feed(), draft.name());
    draft.undo(revision(visit));
    if (draft.state().check().isEmpty()) {
      check(visit, draft);
    } else {
      visit.exchange().seeOther(Links.draft(draft.id()));
    }
  }

  /** A second click finds it submitted, and shows that. */
  private void submit(Visit visit) throws IOException, InterruptedException {
    Draft draft = visit.draft();
    synchronized (draft) {
      Draft.State state = draft.state();
      if (state.stage() == Draft.Stage.OPEN && !state.isReady()) {
        throw new Refusal(
            HttpStatus.CONFLICT,
            "only what a dry run has passed can be loaded; go back, and check it again");
      } else if (state.stage() == Draft.Stage.OPEN) {
        visit.audit("submitted", draft.feed(), draft.name());
        parts.loader().submit(draft, revision(visit));
      }
    }
    showWhen(
        state -> state.stage() != Draft.Stage.SUBMITTED || !state.remark().isEmpty(), visit, draft);
  }

  private void withdraw(Visit visit) throws IOException, InterruptedException {
    Draft draft = visit.draftToWithdraw();
    visit.audit("withdrew", draft.feed(), draft.name());
    parts.loader().withdraw(draft);
    draft.await(state -> state.stage() != Draft.Stage.SUBMITTED, PATIENCE);
    visit
        .exchange()
        .seeOther(
            draft.by().equals(visit.user().name())
                ? Links.draft(draft.id())
                : Links.feed(draft.feed()));
  }

  private void discard(Visit visit) throws IOException {
    Draft draft = visit.draft();
    visit.audit("discarded", draft.feed(), draft.name());
    parts.drafts().discard(draft);
    visit.exchange().seeOther(Links.feed(draft.feed()));
  }

  private static void showWhen(Predicate<Draft.State> isReached, Visit visit, Draft draft)
      throws InterruptedException {
    draft.await(isReached, PATIENCE);
    visit.exchange().seeOther(Links.draft(draft.id()));
  }

  private static int revision(Visit visit) {
    return visit.exchange().number("revision", -1);
  }
}
