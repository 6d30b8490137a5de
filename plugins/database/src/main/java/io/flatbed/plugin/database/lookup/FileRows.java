package io.flatbed.plugin.database.lookup;

import io.flatbed.api.Context;
import io.flatbed.api.Environment;
import io.flatbed.api.RecordReader;
import io.flatbed.api.Source;
import io.flatbed.api.problem.FailedException;
import io.flatbed.api.problem.Problem;
import io.flatbed.api.problem.RejectedException;
import java.io.IOException;
import java.nio.file.Path;

/**
 * The rows of a lookup's {@code file}. It is the operator's, so whatever is wrong with it is no
 * fault of the delivery.
 */
record FileRows(Path file, Context context) implements ReferenceRows {
  static Path require(Path file, Environment environment) throws IOException {
    if (environment.fetch(file).isEmpty()) {
      throw new FailedException("there is no file " + file + " to look up in; put it there");
    }
    return file;
  }

  @Override
  public String name() {
    return file.getFileName().toString();
  }

  @Override
  public boolean mustWait() {
    return context.isDryRun();
  }

  @Override
  public void read(Reading reading) throws IOException {
    Source source =
        context.extension(Source.class, name().matches("(?is).*\\.xls[xm]?") ? "excel" : "csv");
    try (RecordReader rows = context.sample(source, require(file, context))) {
      reading.of(rows);
    } catch (RejectedException e) {
      Problem problem = e.problems().get(0);
      throw new FailedException(
          "cannot look up in "
              + file
              + ": "
              + (problem.column() == null ? "" : problem.column() + ": ")
              + problem.message());
    }
  }
}
