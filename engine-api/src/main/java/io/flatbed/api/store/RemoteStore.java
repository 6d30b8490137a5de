package io.flatbed.api.store;

import io.flatbed.api.problem.FailedException;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One connection to files on another machine, from which the engine makes a whole {@link Store}.
 * One thread uses it at a time. Paths start with a slash, and have no {@code .} or {@code ..}.
 *
 * <p>Every wait must have a timeout. A {@link FileSystemException} or {@link FailedException} is
 * the server's last word. After any other {@link IOException} the engine closes the connection,
 * makes another, and repeats the call. So may a later process, after a crash.
 */
public interface RemoteStore extends Closeable {

  /**
   * Something in a folder.
   *
   * @param version null for a folder
   */
  record Entry(String name, @Nullable FileVersion version) {}

  /** Where an upload is between {@link #stage} and {@link #publish}. */
  enum Staging {
    /** On the server, where nobody sees it. Such a store has no real folders. */
    UNSEEN,
    /** On the server under a hidden name, where somebody might yet take it. */
    HIDDEN_NAME,
    /** Nowhere: it is sent as it is published. */
    NONE
  }

  /**
   * What an upload may take the place of.
   *
   * @param version the one state of the target that it may replace, unless it may replace anything
   */
  record Replacing(boolean anything, @Nullable FileVersion version) {
    /** The target's name must be free. */
    public static final Replacing NOTHING = new Replacing(false, null);

    /** Whatever has the name. */
    public static final Replacing ANYTHING = new Replacing(true, null);

    /** Whether the upload may go where this is found. */
    public boolean allows(Optional<FileVersion> found) {
      return anything || found.equals(Optional.ofNullable(version));
    }
  }

  /** How {@link #publish} ended. */
  enum Published {
    /** The target is this upload, by this call or an earlier one. */
    DONE,
    /** The upload is still staged, and the target is not what it may replace. */
    TAKEN,
    /** The upload is staged no longer, and the store cannot tell why. */
    GONE,
    /** An earlier try may or may not have worked, and an operator must say. */
    UNKNOWN
  }

  /** How this connection stages. */
  Staging staging();

  /**
   * All that is in one folder, from every page of its listing.
   *
   * @throws NoSuchFileException if it is missing, in a store that has real folders
   */
  List<Entry> list(String folder) throws IOException;

  /** The file's present version, equal to the one that {@link #list} would give. */
  Optional<FileVersion> find(String file) throws IOException;

  /** Whether this is a folder. */
  boolean isFolder(String path) throws IOException;

  /**
   * Copies a file's bytes, opening it once. A store that can tell refuses any other version.
   *
   * @throws NoSuchFileException if it is gone
   */
  void read(String file, FileVersion version, OutputStream out) throws IOException;

  /** Sends all of an upload from its start, so that {@link #publish} can hardly fail. */
  void stage(Upload upload) throws IOException;

  /** Gives a staged upload its name, all at once. */
  Published publish(Upload upload, Replacing replacing) throws IOException;

  /** Deletes whatever is there of an upload that is not to be published. */
  void discard(Upload upload) throws IOException;

  /** Deletes a file, if it is there. */
  void delete(String file) throws IOException;

  /**
   * Deletes this very version of a file, and leaves any other.
   *
   * @param content a local file with its bytes
   * @param hiddenName one that it may give the file meanwhile, the same each time
   */
  void delete(String file, FileVersion version, Path content, String hiddenName) throws IOException;
}
