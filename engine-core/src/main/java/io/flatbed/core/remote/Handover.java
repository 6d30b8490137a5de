package io.flatbed.core.remote;

import io.flatbed.api.Scope;
import io.flatbed.api.store.StagedFile;
import io.flatbed.api.store.Store;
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
record Handover(InputStore from, Store to, String token, StoreSupport run) {

  Optional<Path> copy(StoredFile file, Path target) throws IOException {
    Optional<Path> archived = publish(file, target);
    from.release(file, false);
    return archived.or(() -> earlier(target));
  }

  Optional<Path> move(StoredFile file, Path target, @Nullable Path marker) throws IOException {
    if (isNewArrival(file, target)) {
      return Optional.of(target);
    }
    Optional<Path> archived = publish(file, target);
    if (archived.isPresent() && marker != null && from.holds(file)) {
      moveMarker(marker, FileNames.inside(Disk.parent(target), marker));
    }
    from.withdraw(file, token);
    run.crashPoints().reached("removed the input");
    from.release(file, false);
    return archived.or(() -> earlier(target));
  }

  private Optional<Path> earlier(Path target) {
    return Optional.of(target).filter(to::exists);
  }

  /** A local file is known only by its size and time, which the next of its name may share. */
  private boolean isNewArrival(StoredFile file, Path target) throws IOException {
    return !(file.path() instanceof RemotePath)
        && from.holds(file)
        && compare(file.path(), target) == Likeness.SIZE_ONLY;
  }

  private Optional<Path> publish(StoredFile file, Path target) throws IOException {
    Optional<Path> content = from.taken(file);
    return content.isEmpty()
        ? Optional.empty()
        : publish(content.get(), target, "copy.tmp", () -> from.taken(file).isPresent());
  }

  private Optional<Path> publish(
      Path content, Path target, String name, Scope.Factory<Boolean> isUnchanged)
      throws IOException {
    Path hidden = to.stagingFolder(target).resolve(token + name);
    // An earlier attempt may have staged it above a folder that it went on to make.
    for (Path folder = Disk.parent(hidden); folder != null; folder = folder.getParent()) {
      removeIfThere(folder.resolve(token + name));
    }
    if (compare(content, target) == Likeness.SAME) {
      return Optional.of(target);
    }
    try (OutputStream out = Files.newOutputStream(to.create(hidden))) {
      Files.copy(content, out);
    }
    Optional<Path> published = Optional.empty();
    if (isUnchanged.make()) {
      List<StagedFile> sealed =
          to.seal(List.of(new StagedFile(hidden, target, StagedFile.IfTaken.COUNT, null, null)));
      run.crashPoints().reached("copied the input");
      published = Optional.of(to.publish(sealed, List.of(), false).get(0));
    }
    to.remove(hidden);
    return published;
  }

  private void removeIfThere(Path hidden) throws IOException {
    if (hidden instanceof RemotePath || to.exists(hidden)) {
      to.remove(hidden);
    }
  }

  private void moveMarker(Path marker, Path target) throws IOException {
    Optional<StoredFile> found = from.find(marker);
    if (found.isPresent()) {
      try (SharedScope scope = new SharedScope()) {
        publish(from.fetch(found.get(), run.scratch(scope)), target, "marker.tmp", () -> true);
      }
      from.remove(marker);
    }
  }

  private enum Likeness {
    NONE,
    SIZE_ONLY,
    SAME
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
