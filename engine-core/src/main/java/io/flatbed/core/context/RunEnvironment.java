package io.flatbed.core.context;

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
import io.flatbed.core.config.Workspace;
import io.flatbed.core.convert.Converters;
import io.flatbed.core.disk.RemotePath;
import io.flatbed.core.input.FileInput;
import io.flatbed.core.plugin.InstalledStep;
import io.flatbed.core.remote.Stores;
import io.flatbed.core.support.SharedScope;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The {@link Environment} of a workspace. It can be used again after it is closed. */
@Singleton
public final class RunEnvironment implements Environment, AutoCloseable {
  private final Workspace workspace;
  private final Stores stores;
  private final SharedScope scope = new SharedScope();

  @Inject
  public RunEnvironment(Workspace workspace, Stores stores) {
    this.stores = stores;
    this.workspace = workspace;
  }

  @Override
  public String pipeline() {
    return workspace.identity().name();
  }

  @Override
  public Path folder() {
    return workspace.folder();
  }

  @Override
  public Path stateFolder() throws IOException {
    return workspace.state().shared();
  }

  @Override
  public Limits limits() {
    return workspace.limits();
  }

  @Override
  public <T extends Record> Named<T> connection(String name, Class<T> settings) {
    return workspace.connection(name, settings);
  }

  @Override
  public <T> T extension(Class<T> point, String name) {
    InstalledStep installed =
        workspace
            .plugins()
            .find(point.getSimpleName().toLowerCase(Locale.ROOT), name, List.of(point));
    return workspace.configure(installed, point, Map.of()).step();
  }

  @Override
  public Path path(String name) {
    return workspace.paths().resolve(name);
  }

  @Override
  public Optional<Path> fetch(Path file) throws IOException {
    return stores.fetch(file, scope);
  }

  @Override
  public Input input(Path file) {
    try {
      return new FileInput(
          file,
          file instanceof RemotePath
              ? fetch(file).orElseThrow(() -> new NoSuchFileException(file.toString()))
              : file,
          limits().unzippedSize());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public RecordReader sample(Source source, Path file) throws IOException {
    return new SampleContext(this, new Formats(null, null, List.of(), null))
        .open(source, input(file));
  }

  @Override
  public Converter converter(Column from, Conversion to, Formats formats, String delimiter) {
    return new Converters(formats, delimiter).converter(from, to);
  }

  @Override
  public Scope runScope() {
    return scope;
  }

  /** Ends the run scope and starts a new one, but stays connected to other stores. */
  public void endScope() {
    scope.close();
  }

  @Override
  public void close() {
    endScope();
    stores.close();
  }
}
