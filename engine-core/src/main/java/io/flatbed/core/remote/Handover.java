package io.flatbed.core.remote;

import io.flatbed.api.Scope;
import io.flatbed.api.store.StagedFile;
import io.flatbed.api.store.StoredFile;
import io.flatbed.core.disk.Disk;
import io.flatbed.core.disk.FileNames;
import io.flatbed.core.disk.RemotePath;
import io.flatbed.core.store.InputStore;
import io.flatbed.core.support.SharedScope;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Archives an input where a rename cannot: the very bytes that were read are published at the
 * target, and only then does the input go. Each step is safe to repeat.
 */
record Handover(InputStore from, InputStore to, String token, StoreSupport run) {
  private static final String COPY = "copy.tmp";
  private static final String MARKER = "marker.tmp";

  private enum Likeness {
    NONE,
    SIZE_ONLY,
    SAME
  }

  Optional<Path> copy(StoredFile file, Path target) throws IOException {
    return finish(file, target, publish(file, target));
  }

  Optional<Path> move(StoredFile file, Path target, @Nullable Path marker, boolean resumed)
      throws IOException {
    if (resumed && isNewArrival(file, target)) {
      return finish(file, target, Optional.of(target));
    }
    Optional<Path> archived = publish(file, target);
    // Beside another version, the marker is that one's.
    if (archived.isPresent()
        && marker != null
        && from.find(file.path()).orElse(file).equals(file)) {
      moveMarker(marker, FileNames.inside(Disk.parent(target), marker));
    }
    from.withdraw(file, token);
    run.crashPoints().reached("removed the input");
    return finish(file, target, archived);
  }

  /** Until now the hidden copies have told a later attempt how far this one came. */
  private Optional<Path> finish(StoredFile file, Path target, Optional<Path> archived)
      throws IOException {
    from.release(file, false);
    removeHidden(COPY, target);
    removeHidden(MARKER, target);
    return archived.or(() -> Optional.of(target).filter(to::exists));
  }

  /** A local file is known only by its size and time, which the next of its name may share. */
  private boolean isNewArrival(StoredFile file, Path target) throws IOException {
    return !(file.path() instanceof RemotePath)
        && from.holds(file)
        && !to.hasSealed(staged(COPY, target))
        && compare(file.path(), target) == Likeness.SIZE_ONLY;
  }

  private Optional<Path> publish(StoredFile file, Path target) throws IOException {
    from.keepForArchive(file);
    Optional<Path> content = from.taken(file);
    return content.isEmpty()
        ? Optional.empty()
        : publish(content.get(), target, COPY, () -> from.taken(file).isPresent());
  }

  private Optional<Path> publish(
      Path content, Path target, String name, Scope.Factory<Boolean> isUnchanged)
      throws IOException {
    List<StagedFile> copy = List.of(staged(name, target));
    if (!to.hasSealed(copy.get(0))) {
      removeHidden(name, target);
      if (compare(content, target) == Likeness.SAME) {
        return Optional.of(target);
      }
      try (OutputStream out = Files.newOutputStream(to.create(copy.get(0).hidden()))) {
        Files.copy(content, out);
      }
      if (!isUnchanged.make()) {
        return Optional.empty();
      }
      copy = to.seal(copy);
      run.crashPoints().reached("copied the input");
    }
    return Optional.of(to.publish(copy, List.of(), false).get(0));
  }

  private StagedFile staged(String name, Path target) throws IOException {
    return new StagedFile(
        to.stagingFolder(target).resolve(token + name),
        target,
        StagedFile.IfTaken.COUNT,
        null,
        null);
  }

  /** An earlier attempt may have staged it above a local folder that it went on to make. */
  private void removeHidden(String name, Path target) throws IOException {
    for (Path folder = target.getParent(); folder != null; folder = folder.getParent()) {
      Path hidden = folder.resolve(token + name);
      if (hidden instanceof RemotePath || to.exists(hidden)) {
        to.remove(hidden);
      }
    }
  }

  private void moveMarker(Path marker, Path target) throws IOException {
    Optional<StoredFile> found = from.find(marker);
    if (found.isPresent()) {
      try (SharedScope scope = new SharedScope()) {
        publish(from.fetch(found.get(), run.scratch(scope)), target, MARKER, () -> true);
      }
      from.remove(marker);
    }
  }

  private Likeness compare(Path content, Path target) throws IOException {
    try (SharedScope scope = new SharedScope()) {
      Optional<StoredFile> there = to.find(target);
      if (there.isEmpty() || there.get().version().size() != Files.size(content)) {
        return Likeness.NONE;
      }
      return Files.mismatch(content, to.fetch(there.get(), run.scratch(scope))) < 0
          ? Likeness.SAME
          : Likeness.SIZE_ONLY;
    } catch (AccessDeniedException cannotTell) {
      return Likeness.NONE;
    }
  }
}
