package io.flatbed.core.context;

import io.flatbed.api.Context;
import io.flatbed.api.Environment;
import io.flatbed.api.Input;
import io.flatbed.api.RecordReader;
import io.flatbed.api.Scope;
import io.flatbed.api.Source;
import io.flatbed.api.convert.Conversion;
import io.flatbed.api.convert.Converter;
import io.flatbed.api.data.Column;
import io.flatbed.api.option.Formats;
import io.flatbed.api.option.Limits;
import io.flatbed.api.option.Named;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** The part of a {@link Context} that is its run's. */
public abstract class ForwardingContext implements Context {
  private final Environment run;

  protected ForwardingContext(Environment run) {
    this.run = run;
  }

  @Override
  public final Scope runScope() {
    return run.runScope();
  }

  @Override
  public final String pipeline() {
    return run.pipeline();
  }

  @Override
  public final Path folder() {
    return run.folder();
  }

  @Override
  public final Path stateFolder() throws IOException {
    return run.stateFolder();
  }

  @Override
  public final Path path(String name) {
    return run.path(name);
  }

  @Override
  public final Optional<Path> fetch(Path file) throws IOException {
    return run.fetch(file);
  }

  @Override
  public final Input input(Path file) {
    return run.input(file);
  }

  @Override
  public final RecordReader sample(Source source, Path file) throws IOException {
    return run.sample(source, file);
  }

  @Override
  public final Converter converter(Column from, Conversion to, Formats formats, String delimiter) {
    return run.converter(from, to, formats, delimiter);
  }

  @Override
  public final Limits limits() {
    return run.limits();
  }

  @Override
  public final <T extends Record> Named<T> connection(String name, Class<T> settings) {
    return run.connection(name, settings);
  }

  @Override
  public final <T> T extension(Class<T> point, String name) {
    return run.extension(point, name);
  }
}
