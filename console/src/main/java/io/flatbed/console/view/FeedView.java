package io.flatbed.console.view;

import io.flatbed.api.option.ByteSize;
import io.flatbed.console.draft.Draft;
import io.flatbed.console.work.Errands;
import io.flatbed.engine.Diagnostic;
import io.flatbed.engine.Outline;
import io.flatbed.engine.ProjectHistory;
import java.util.List;
import java.util.Optional;

/**
 * One feed's page.
 *
 * @param outline nothing while it has mistakes
 * @param needs those that the visitor may see
 * @param mistakes its mistakes, for an operator
 * @param yaml for an operator, or else empty
 * @param drafts the visitor's own and, for an operator, all that are submitted
 */
public record FeedView(
    FeedRow row,
    Optional<Outline> outline,
    List<String> needs,
    List<Diagnostic> mistakes,
    String yaml,
    List<ProjectHistory.Summary> latest,
    Optional<Errands.Errand> errand,
    List<Draft> drafts,
    boolean maySend,
    boolean mayOperate,
    ByteSize uploadLimit) {
  public String link(String action) {
    return Links.to("/feed/" + action, "feed", row.name());
  }
}
