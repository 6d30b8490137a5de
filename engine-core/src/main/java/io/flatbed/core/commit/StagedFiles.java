package io.flatbed.core.commit;

import io.flatbed.api.commit.OutputFiles;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.api.problem.Problem;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.core.support.Disk;
import io.flatbed.core.support.FileNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The files of one pass, under hidden names until the delivery commits. */
public final class StagedFiles implements OutputFiles {
  private final JournalEntry journal;
  private final Map<Path, Task.Rename> byTarget = new LinkedHashMap<>();
  private final List<Path> obsolete = new ArrayList<>();
  private final Set<Path> state = new HashSet<>();

  public StagedFiles(JournalEntry journal) {
    this.journal = journal;
  }

  @Override
  public Path stage(Path target, boolean overwrite) throws IOException {
    if (!FileNames.fit(target)) {
      throw new RejectedException(
          List.of(
              Problem.of(
                      "long-name",
                      "an output would get a name of more than 255 bytes; give the file a shorter"
                          + " name")
                  .withDetail(target.toString())));
    }
    return stage(target, overwrite ? Task.IfTaken.REPLACE : Task.IfTaken.FAIL);
  }

  /** Makes an empty hidden file that will become the target. */
  public synchronized Path stage(Path target, Task.IfTaken ifTaken) throws IOException {
    if (byTarget.containsKey(target)) {
      throw new PipelineException(
          target + " would be written twice; give each sink a path of its own");
    }
    // Folders are made only at the commit, so that a rejected delivery leaves none.
    Path folder = Disk.parent(target);
    while (!Files.isDirectory(folder) && folder.getParent() != null) {
      if (Files.exists(folder)) {
        throw new NotDirectoryException(folder.toString());
      }
      folder = Disk.parent(folder);
    }
    Path staged = journal.stageIn(folder, target);
    byTarget.put(target, new Task.Rename(staged.toString(), target.toString(), ifTaken, null));
    return staged;
  }

  @Override
  public synchronized void remove(Path file) {
    obsolete.add(file);
  }

  /** The names that the sinks' files will have. */
  public synchronized List<String> outputs() {
    return byTarget.keySet().stream()
        .filter(target -> !state.contains(target))
        .map(Path::toString)
        .toList();
  }

  /** The files that the commit would replace or delete. */
  public synchronized List<Path> displaced() {
    return Stream.concat(byTarget.keySet().stream(), obsolete.stream())
        .filter(Files::exists)
        .toList();
  }

  /** Like {@link #stage}, for a file of the engine's own state. */
  public synchronized Path stageState(Path target) throws IOException {
    state.add(target);
    Disk.privateFolder(Disk.parent(target));
    return stage(target, Task.IfTaken.REPLACE);
  }

  /** Syncs the files and checks that they can have their names; what is left cannot lose data. */
  public synchronized Task.Publish seal() throws IOException {
    List<Path> staged = new ArrayList<>();
    for (Task.Rename rename : byTarget.values()) {
      staged.add(Path.of(rename.staged()));
      Packing.packAsNamed(Path.of(rename.staged()), Path.of(rename.target()), journal);
      Publisher.refuseClash(rename);
    }
    journal.disk().sync(staged);
    for (Path folder : staged.stream().map(Disk::parent).distinct().toList()) {
      journal.disk().syncFolder(folder);
    }
    List<Task.Rename> sealed = new ArrayList<>();
    for (Task.Rename rename : byTarget.values()) {
      sealed.add(
          new Task.Rename(
              rename.staged(),
              rename.target(),
              rename.ifTaken(),
              Publisher.inode(Path.of(rename.staged()))));
    }
    return new Task.Publish(
        sealed,
        obsolete.stream().filter(file -> !byTarget.containsKey(file)).map(Path::toString).toList());
  }
}
