package io.flatbed.core.commit;

import io.flatbed.api.commit.OutputFiles;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.core.support.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The files of one pass, under hidden names until the delivery commits. */
public final class StagedFiles implements OutputFiles {
  private final JournalEntry journal;
  private final Map<Path, Task.Rename> byTarget = new LinkedHashMap<>();
  private final List<Path> obsolete = new ArrayList<>();

  public StagedFiles(JournalEntry journal) {
    this.journal = journal;
  }

  @Override
  public Path stage(Path target, boolean overwrite) throws IOException {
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
    Path staged = journal.stageIn(folder);
    byTarget.put(target, new Task.Rename(staged.toString(), target.toString(), ifTaken));
    return staged;
  }

  @Override
  public synchronized void remove(Path file) {
    obsolete.add(file);
  }

  /** The names that the files will have. */
  public synchronized List<String> targets() {
    return byTarget.values().stream().map(Task.Rename::target).toList();
  }

  /** Syncs the files and checks that they can have their names; what is left cannot lose data. */
  public synchronized Task.Publish seal() throws IOException {
    for (Task.Rename rename : byTarget.values()) {
      Publisher.refuseClash(rename);
    }
    List<Path> staged = byTarget.values().stream().map(rename -> Path.of(rename.staged())).toList();
    Disk.syncAll(staged);
    for (Path folder : staged.stream().map(Disk::parent).distinct().toList()) {
      Disk.syncFolder(folder);
    }
    return new Task.Publish(
        List.copyOf(byTarget.values()),
        obsolete.stream().filter(file -> !byTarget.containsKey(file)).map(Path::toString).toList());
  }
}
