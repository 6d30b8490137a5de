package io.flatbed.api.option;

import io.flatbed.api.Environment;
import io.flatbed.api.commit.OutputFiles;
import io.flatbed.api.problem.PipelineException;
import java.nio.file.Path;
import java.util.Map;

/** Fills {@link Template}s for one delivery. */
public interface Placeholders {
  /**
   * The id of the delivery that this one corrects. It is otherwise empty, which a step takes for
   * null.
   */
  String CORRECTS = "corrects";

  /** The name of the input that is being read: a file's, an entry's or a sheet's. */
  String INPUT = "input";

  /** How the placeholders start that a sink fills from a row. No source may define one. */
  String ROW = "row.";

  /**
   * The value of one placeholder.
   *
   * @throws PipelineException if the delivery has no such value
   */
  String value(String name);

  /** Fills a template as plain text. */
  default String fill(Template template) {
    return template.fill(this::value);
  }

  /**
   * Fills a template as a path from the pipeline's folder. Data is escaped, so it cannot leave the
   * folder in which it stands. A path in another store is only a name, for {@link OutputFiles} and
   * {@link Environment#fetch}.
   *
   * @param own the step's own placeholders, whose values count as data
   */
  Path path(Template template, Map<String, String> own);
}
