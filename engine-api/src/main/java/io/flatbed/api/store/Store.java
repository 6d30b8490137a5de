package io.flatbed.api.store;

import io.flatbed.api.Scope;
import io.flatbed.api.Step;
import io.flatbed.api.problem.FailedException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.pf4j.ExtensionPoint;

/**
 * A place that holds inputs, outputs and archives. It is safe for any thread.
 *
 * <p>A path is only a name, and the store alone knows what stands behind it. Sources and sinks work
 * on the local files that {@link #fetch} and {@link #create} give.
 *
 * <p>An output goes through {@link #stagingFolder}, {@link #create} and {@link #seal} before its
 * delivery commits, and through {@link #publish} after it. The process may die at any point. A
 * later one then repeats {@link #publish}, {@link #move}, {@link #copy}, {@link #remove} or {@link
 * #discard} with the same arguments, and the result must be that of one call.
 */
public interface Store {
  /**
   * The wanted files in a folder and below it, outside hidden folders.
   *
   * @param depth 1 for the folder's own files
   * @throws IOException if the folder is missing, which must not pass for an empty one
   */
  List<StoredFile> list(Path folder, int depth, Predicate<Path> wanted) throws IOException;

  /** The file of this name as it is now, unless it is gone. */
  Optional<StoredFile> find(Path file) throws IOException;

  /** Whether a file is still there, as it was. */
  default boolean holds(StoredFile file) throws IOException {
    return find(file.path()).filter(file::equals).isPresent();
  }

  /** Whether anything is known to have this name. */
  boolean exists(Path path);

  /** Whether a folder is known to have this name. */
  boolean isFolder(Path path);

  /** The name itself or, if that is taken, the first with a counter that is not. */
  Path freeName(Path wanted);

  /**
   * A local file with a file's content, which may be the file itself. The engine asks {@link
   * #holds} once it has read it.
   *
   * @param scratch makes an empty private file, which the engine deletes
   */
  Path fetch(StoredFile file, Scope.Factory<Path> scratch) throws IOException;

  /**
   * Like {@link #fetch}, for an input, which some servers give only once. The store keeps it, and
   * lists it though its server no longer does, until it is moved, copied or released.
   */
  Path take(StoredFile file) throws IOException;

  /**
   * Lets go of an input that was taken, and is not archived.
   *
   * @param isPrecious whether to set it aside if there is no other copy
   */
  void release(StoredFile file, boolean isPrecious) throws IOException;

  /** The folder in which an output for this target is hidden. It changes nothing. */
  Path stagingFolder(Path target) throws IOException;

  /** Begins a hidden file, and gives the empty local file into which its content is written. */
  Path create(Path hidden) throws IOException;

  /**
   * Makes finished outputs durable, still hidden, and gives them with their seals.
   *
   * @throws FailedException if one could not have its name
   */
  List<StagedFile> seal(List<StagedFile> files) throws IOException;

  /**
   * Gives sealed outputs their names, durably and each all at once, and then deletes the obsolete
   * files.
   *
   * @param resumed whether an earlier process may have been at it
   * @return the names that they have
   */
  List<Path> publish(List<StagedFile> files, List<Path> obsolete, boolean resumed)
      throws IOException;

  /** Deletes a file, if it is there. */
  void remove(Path file) throws IOException;

  /**
   * Deletes the files that were {@linkplain #create begun} in a folder under names that start with
   * a token.
   */
  void discard(Path folder, String token) throws IOException;

  /**
   * Moves this very version of a file, and never another that has since taken its name. It replaces
   * nothing.
   *
   * @param marker a file that goes into the same folder first, if it is still there
   * @param token how the names of any hidden files that it needs must start
   * @param resumed whether an earlier attempt may have moved it
   * @return where the file now is; nothing if it was replaced or removed first
   */
  Optional<Path> move(
      StoredFile file, Path target, @Nullable Path marker, String token, boolean resumed)
      throws IOException;

  /** Like {@link #move}, but the file stays. */
  Optional<Path> copy(StoredFile file, Path target, String token) throws IOException;

  /**
   * The options of a connection to a {@link RemoteStore}, as a {@link Step} whose name is the
   * scheme of its option {@code url}.
   */
  interface Connector extends ExtensionPoint {

    /** Which files these are, whatever the credentials. It is shown and stored. */
    String address();

    /** Connects. It throws as the store's own methods do. */
    RemoteStore connect() throws IOException;
  }
}
