package io.flatbed.console.work;

import io.flatbed.api.problem.FailedException;
import io.flatbed.engine.Feed;
import io.flatbed.engine.Loaded;
import io.flatbed.engine.Outline;
import io.flatbed.engine.Project;
import io.flatbed.engine.ProjectHistory;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The project's feeds as they are now, since the watch takes up edits. */
public record Feeds(Project project, ProjectHistory history, Activity activity) {
  public Set<String> names() {
    return project.pipelines().keySet();
  }

  public Optional<Loaded> find(String name) {
    return Optional.ofNullable(project.pipelines().get(name));
  }

  /** None if they cannot be read. Its state says why, and it must hide no other feed. */
  public List<ProjectHistory.Summary> readableDeliveries(String name) {
    try {
      return history.of(name);
    } catch (IOException | FailedException e) {
      return List.of();
    }
  }

  /** Throws if it is gone, or has a mistake. */
  public Feed require(String name) {
    if (find(name).orElse(null) instanceof Loaded.Valid valid) {
      return valid.feed();
    }
    throw new FailedException(
        "the feed "
            + name
            + " cannot run, since it has a mistake or is gone; its operator must mend that");
  }

  /** Nothing if it is gone, or has a mistake. */
  public Optional<Outline> outline(String name) {
    return find(name).filter(Loaded.Valid.class::isInstance).map(loaded -> loaded.feed().outline());
  }
}
