package io.flatbed.plugin.database.since;

import io.flatbed.api.Context;
import io.flatbed.api.data.Column;
import io.flatbed.api.data.Names;
import io.flatbed.api.option.Named;
import io.flatbed.api.problem.FailedException;
import io.flatbed.api.report.Report;
import io.flatbed.plugin.database.ledger.DatabaseLedger;
import io.flatbed.plugin.database.spi.Database;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Refuses to go on from a mark, or from none, where rows would be skipped or go a second time. */
final class MarkCheck {
  private final Named<Database> marks;
  private final Context context;

  MarkCheck(Named<Database> marks, Context context) {
    this.marks = marks;
    this.context = context;
  }

  void require(Optional<Mark> mark, Column rising, QueryDigests query) throws IOException {
    if (!context.isForced()) {
      Optional<Report> last = context.lastMarked();
      if (last.isPresent()) {
        refuseLost(mark, last.get());
      }
      if (mark.isPresent() && !mark.get().query().equals(QueryDigests.ANY)) {
        refuseAnothers(mark.get(), last, query);
      }
    }
    if (mark.isPresent()
        && (!List.of("", Names.key(rising.name())).contains(Names.key(mark.get().column()))
            || !Scale.ofValue(mark.get().value()).isLike(Scale.of(rising)))) {
      throw new FailedException(
          "the mark %s is not one of %s, which is %s; %s"
              .formatted(mark.get().value(), rising.name(), rising.type().kind(), setOne()));
    }
  }

  /** As after a restore, in another database, or under another name. */
  private void refuseLost(Optional<Mark> mark, Report last) throws IOException {
    if (mark.map(Mark::delivery).orElse("").compareTo(last.delivery()) < 0
        && (mark.isEmpty()
            || new DatabaseLedger()
                .committed(marks.name(), List.of(last.delivery()), context)
                .isEmpty())) {
      String cause =
          last.pipeline().equals(context.pipeline())
              ? "connection " + marks.name() + " no longer has that mark, as after a restore; "
              : "under another name; set name: " + last.pipeline() + ", or ";
      throw new FailedException(
          "delivery %s sent the rows up to %s, but %s%s, or send them again with --force"
              .formatted(last.delivery(), last.mark(), cause, setOne()));
    }
  }

  /** A query whose last delivery is in this host's history has only been edited. */
  private void refuseAnothers(Mark mark, Optional<Report> last, QueryDigests query) {
    boolean isOwn = last.map(Report::delivery).filter(mark.delivery()::equals).isPresent();
    boolean hasOtherSettings = !mark.query().settings().equals(query.settings());
    if (hasOtherSettings || (!isOwn && !mark.query().text().equals(query.text()))) {
      throw new FailedException(
          "the mark of %s was made for %s, and would hide rows of this one; give each export its own name, or go on from %s with --force"
              .formatted(
                  context.pipeline(),
                  hasOtherSettings ? "a query with other variables" : "another query",
                  mark.value()));
    }
  }

  private String setOne() {
    return "say from where to send with flatbed mark --to VALUE --connection " + marks.name();
  }
}
