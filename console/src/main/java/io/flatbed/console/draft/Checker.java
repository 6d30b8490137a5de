package io.flatbed.console.draft;

import io.flatbed.console.work.Activity;
import io.flatbed.console.work.Background;
import io.flatbed.console.work.Feeds;
import io.flatbed.engine.Run;
import io.flatbed.engine.RunOptions;
import io.flatbed.engine.Trial;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.apache.commons.io.file.PathUtils;

/** Gives drafts their dry runs, in the background. */
public record Checker(Feeds feeds, Background background) {
  private static final RunOptions DRY = new RunOptions(true, false);

  public void check(Draft draft) {
    draft.beginCheck();
    background.execute(
        () -> {
          try {
            tryOut(draft);
          } catch (Throwable e) {
            draft.endCheck(background.explain(e));
          }
        });
  }

  private void tryOut(Draft draft) throws IOException {
    Path folder = Files.createTempDirectory(Files.createDirectories(draft.folder.checks()), "");
    Activity.Heard heard = feeds.activity().listen(DRY);
    Optional<Trial> trial = Optional.empty();
    Optional<Run> turn = feeds.require(draft.feed()).awaitRun(DRY, heard, background.stop());
    if (turn.isPresent()) {
      try (Run run = turn.get()) {
        trial = run.tryOut(draft.submission(), folder, background.stop());
      }
    }
    if (trial.isEmpty()) {
      draft.endCheck(Loader.whyNot(heard));
      return;
    }
    synchronized (draft) {
      try (DirectoryStream<Path> earlier =
          Files.newDirectoryStream(draft.folder.checks(), other -> !other.equals(folder))) {
        draft.checked(trial.get());
        for (Path other : earlier) {
          PathUtils.deleteDirectory(other);
        }
      }
    }
  }
}
