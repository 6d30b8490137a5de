package io.flatbed.core.store;

import io.flatbed.api.store.StagedFile;
import io.flatbed.api.store.Store;
import io.flatbed.api.store.StoredFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** A store that can hand an input over to another. */
public interface InputStore extends Store {

  /**
   * Keeps an input whose delivery is over until it is released, and lists it no more on its own.
   */
  default void keepForArchive(StoredFile file) throws IOException {}

  /**
   * Whether an earlier attempt has sealed a hidden file, which is then to be published and not made
   * anew.
   */
  default boolean hasSealed(StagedFile file) throws IOException {
    return false;
  }

  /** A local file with what was {@linkplain #take taken}, unless that is no longer to be had. */
  Optional<Path> taken(StoredFile file) throws IOException;

  /**
   * Deletes the very version that was taken, and never another that has its name. It is safe to
   * repeat.
   *
   * @param token how the name of a hidden file that it needs must start
   */
  void withdraw(StoredFile file, String token) throws IOException;
}
