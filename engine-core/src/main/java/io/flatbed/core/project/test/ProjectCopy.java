package io.flatbed.core.project.test;

import io.flatbed.api.commit.FileEffect;
import io.flatbed.api.option.Template;
import io.flatbed.core.config.Pipeline;
import io.flatbed.core.config.ProjectFile;
import io.flatbed.core.config.Workspace;
import io.flatbed.core.inbox.Inbox;
import io.flatbed.core.wiring.Wiring;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Copies a project for one test: without its state, its waiting files or what its pipelines have
 * written.
 */
final class ProjectCopy {
  private final Path original;
  private final List<Predicate<Path>> leftOut = new ArrayList<>();
  private final Set<Path> foldersLeftOut = new HashSet<>();
  private final Set<Path> needed = new HashSet<>();

  /** The pipelines have their paths in the original, as they will in the copy. */
  ProjectCopy(Path original, List<Pipeline> pipelines, Wiring wiring) {
    this.original = original;
    foldersLeftOut.add(original.resolve(ProjectFile.TESTS));
    for (Pipeline pipeline : pipelines) {
      Workspace workspace = pipeline.workspace();
      needed.addAll(workspace.identity().files().paths());
      foldersLeftOut.add(workspace.folder().resolve("plugins"));
      leftOut.add(new Inbox(pipeline, wiring.clock(), wiring.storesToLook(workspace))::covers);
      Stream.concat(
              Stream.of(
                      pipeline.files().archive(),
                      pipeline.files().quarantine(),
                      pipeline.rejects().path())
                  .filter(Objects::nonNull),
              pipeline.effects(FileEffect.class).stream().map(FileEffect::path))
          .forEach(written -> leaveOut(written, workspace));
    }
  }

  /** Whatever has the path of an expected file may be an earlier output too. */
  void into(Path copy, List<Path> expected) throws IOException {
    copy(
        original,
        copy,
        folder ->
            foldersLeftOut.contains(folder) || folder.getFileName().toString().startsWith("."),
        file ->
            !needed.contains(file)
                && (leftOut.stream().anyMatch(test -> test.test(file))
                    || expected.stream()
                        .anyMatch(wanted -> ExpectedFile.isNamed(original.resolve(wanted), file))));
  }

  /** A link is copied as what it leads to, so that nothing can be written through it. */
  static void copy(Path from, Path to, Predicate<Path> isFolderLeftOut, Predicate<Path> isLeftOut)
      throws IOException {
    Files.walkFileTree(
        from,
        Set.of(FileVisitOption.FOLLOW_LINKS),
        Integer.MAX_VALUE,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes)
              throws IOException {
            if (!folder.equals(from) && isFolderLeftOut.test(folder)) {
              return FileVisitResult.SKIP_SUBTREE;
            }
            Files.createDirectories(to.resolve(from.relativize(folder)));
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes)
              throws IOException {
            if (attributes.isRegularFile() && !isLeftOut.test(file)) {
              Path copy =
                  Files.copy(
                      file, to.resolve(from.relativize(file)), StandardCopyOption.REPLACE_EXISTING);
              // With equal times, files load by name, whatever a checkout has made of them.
              Files.setLastModifiedTime(copy, FileTime.fromMillis(Duration.ofDays(1).toMillis()));
            }
            return FileVisitResult.CONTINUE;
          }
        });
  }

  /**
   * Beside the pipeline's own files, only a name with no placeholder is known to be an output's.
   */
  private void leaveOut(Template written, Workspace workspace) {
    Path folder = workspace.fixedFolder(written);
    if (workspace.isFixed(written)) {
      Path path = workspace.paths().resolve(workspace.fixedStart(written));
      if (!workspace.folder().startsWith(path)) {
        leftOut.add(file -> file.startsWith(path));
      }
    } else if (!workspace.folder().startsWith(folder)) {
      leftOut.add(file -> file.startsWith(folder));
    }
  }
}
