package io.flatbed.api;

import io.flatbed.api.convert.Conversion;
import io.flatbed.api.convert.Converter;
import io.flatbed.api.data.Column;
import io.flatbed.api.option.Formats;
import io.flatbed.api.option.Limits;
import io.flatbed.api.option.Named;
import io.flatbed.api.problem.PipelineException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** What the engine offers for a whole run of one pipeline. It is safe for any thread. */
public interface Environment {
  /** The pipeline's name. */
  String pipeline();

  /** The folder at which the pipeline's relative paths start. */
  Path folder();

  /** The folder, readable by its owner alone, that holds the engine's own state. It exists. */
  Path stateFolder() throws IOException;

  /** The pipeline's limits. */
  Limits limits();

  /**
   * Reads one of the pipeline's connections as a record of options.
   *
   * @throws PipelineException if there is no such connection, or it does not fit the record
   */
  <T extends Record> Named<T> connection(String name, Class<T> settings);

  /**
   * Makes the {@link Step} of that name with its default options, whichever plugin offers it.
   *
   * @throws PipelineException if no working plugin does
   */
  <T> T extension(Class<T> point, String name);

  /**
   * The file that a pipeline or a report means by a name: one from the pipeline's folder, or one
   * that starts with a connection's name. The latter is only a name, and {@link Files} refuses it.
   */
  default Path path(String name) {
    return folder().resolve(name).normalize();
  }

  /** A local file with the content of one in any store, to read now; nothing if there is none. */
  default Optional<Path> fetch(Path file) throws IOException {
    return Optional.of(file).filter(Files::isRegularFile);
  }

  /** Opens a file as a delivery's would be, for a {@link Command} that looks at samples. */
  Input input(Path file);

  /**
   * Reads a file with a source outside any delivery, for such a command. The caller closes the
   * reader.
   */
  RecordReader sample(Source source, Path file) throws IOException;

  /**
   * The one conversion as it would be under other formats, for a command that tries them out.
   *
   * @param delimiter that of the file, since a semicolon hints at decimal commas
   */
  Converter converter(Column from, Conversion to, Formats formats, String delimiter);

  /** Holds things, such as connection pools, until the run ends. */
  Scope runScope();
}
