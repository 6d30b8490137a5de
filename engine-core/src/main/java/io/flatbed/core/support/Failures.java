package io.flatbed.core.support;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import io.flatbed.api.problem.FailedException;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.api.problem.RejectedException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.List;

/** Puts exceptions into an operator's words. */
public final class Failures {
  private Failures() {}

  /** Says what went wrong and, for a file, which. */
  public static String describe(Throwable error) {
    if (error instanceof UncheckedIOException unchecked && unchecked.getCause() != null) {
      return describe(unchecked.getCause());
    }
    if (error instanceof FileSystemException file) {
      return file.getFile()
          + (file.getOtherFile() == null ? "" : " -> " + file.getOtherFile())
          + ": "
          + reason(file);
    }
    if (error instanceof OutOfMemoryError) {
      return "Java ran out of memory; give it more with FLATBED_OPTS=-Xmx2g";
    }
    boolean expected =
        error instanceof IOException
            || error instanceof FailedException
            || error instanceof PipelineException
            || error instanceof RejectedException;
    return expected && error.getMessage() != null
        ? error.getMessage()
        : error + "; --debug shows where";
  }

  /** Says what went wrong with a file, without naming it. */
  public static String reason(IOException error) {
    if (error instanceof NoSuchFileException) {
      return "no such file or folder";
    } else if (error instanceof AccessDeniedException denied) {
      return "permission denied" + (denied.getReason() == null ? "" : ": " + denied.getReason());
    } else if (error instanceof FileAlreadyExistsException) {
      return "a file of that name is in the way";
    } else if (error instanceof NotDirectoryException) {
      return "not a folder";
    }
    return requireNonNullElse(
        error instanceof FileSystemException file ? file.getReason() : error.getMessage(),
        error.toString());
  }

  /** Like {@link #describe}, leaving out whatever may hold data. */
  public static String summarize(Throwable error) {
    if (error instanceof FailedException failure) {
      return failure.summary();
    }
    return error instanceof IOException
            || error instanceof PipelineException
            || error instanceof OutOfMemoryError
        ? describe(error)
        : error.getClass().getName();
  }

  /** Whether it is a failed read or write, as on a full disk, for which Java gives no file. */
  public static boolean namesNoFile(Throwable error) {
    List<Throwable> causes = Throwables.getCausalChain(error);
    return causes.get(causes.size() - 1).getClass() == IOException.class
        && causes.stream().noneMatch(FileSystemException.class::isInstance);
  }
}
