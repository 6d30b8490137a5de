package io.flatbed.core.config;

import static java.util.Objects.requireNonNull;

import io.flatbed.api.option.Limits;
import io.flatbed.api.option.Named;
import io.flatbed.api.option.Template;
import io.flatbed.api.store.Store;
import io.flatbed.core.config.yaml.InvalidPipelineException;
import io.flatbed.core.config.yaml.Node;
import io.flatbed.core.config.yaml.ReadFiles;
import io.flatbed.core.disk.RemotePath;
import io.flatbed.core.plugin.InstalledStep;
import io.flatbed.core.plugin.PluginHost;
import io.flatbed.core.state.StateFolder;
import io.flatbed.core.step.ConfiguredStep;
import io.flatbed.engine.Place;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Where a pipeline lives: its folder, plugins, connections and state. Commands such as {@code sql}
 * need no more, and so work even while the steps have mistakes.
 */
public final class Workspace {

  /**
   * What a pipeline is called.
   *
   * @param name its name in results and in the ledger
   * @param state where it keeps its own records
   * @param file the one that it stands in
   * @param files all that define it
   */
  public record Identity(String name, StateFolder state, Path file, ReadFiles files) {}

  private final Identity identity;
  private final PathNames paths;
  private final Limits limits;
  private final PluginHost plugins;
  private final SettingValues settings;
  private final Function<Diagnostics, Binder> binders;

  Workspace(
      Identity identity,
      PathNames paths,
      Limits limits,
      PluginHost plugins,
      SettingValues settings,
      Function<Diagnostics, Binder> binders) {
    this.identity = identity;
    this.paths = paths;
    this.limits = limits;
    this.plugins = plugins;
    this.settings = settings;
    this.binders = binders;
  }

  public Identity identity() {
    return identity;
  }

  public Path folder() {
    return paths.folder();
  }

  public PathNames paths() {
    return paths;
  }

  /** A template's text, up to the first placeholder that differs between deliveries. */
  public String fixedStart(Template path) {
    return PathNames.fixedStart(path, settings);
  }

  /** Whether that is all of it. */
  public boolean isFixed(Template path) {
    return path.placeholders().stream().allMatch(SettingValues::covers);
  }

  /** The deepest folder that holds every path which a template can give. */
  public Path fixedFolder(Template path) {
    String start = fixedStart(path);
    return paths.resolve(
        start.contains("/") || RemotePath.connectionOf(start).isEmpty()
            ? start.substring(0, start.lastIndexOf('/') + 1)
            : start);
  }

  /** Reads a connection that a path names. */
  public ConfiguredStep<Store.Connector> connector(String name) {
    return bind(binder -> binder.connector(name, plugins).orElse(null));
  }

  public Limits limits() {
    return limits;
  }

  public PluginHost plugins() {
    return plugins;
  }

  public SettingValues settings() {
    return settings;
  }

  public StateFolder state() {
    return identity.state();
  }

  /** Reads a connection as a record of options. */
  public <T extends Record> Named<T> connection(String name, Class<T> type) {
    return bind(binder -> binder.connection(new Place(identity.name(), 0), name, type));
  }

  /** Makes a step from values that do not stand in a file, such as a command's arguments. */
  public <T> ConfiguredStep<T> configure(
      InstalledStep installed, Class<T> point, Map<String, List<String>> options) {
    Place place = new Place(installed.name(), 0);
    List<Node.Entry> entries = new ArrayList<>();
    options.forEach(
        (option, values) -> {
          List<Node> items =
              values.stream()
                  .<Node>map(value -> new Node.Scalar(place, value.replace("${", "$${")))
                  .toList();
          entries.add(
              new Node.Entry(
                  place,
                  option,
                  items.size() == 1 ? items.get(0) : new Node.Sequence(place, items)));
        });
    Node.Entry entry = new Node.Entry(place, installed.name(), new Node.Mapping(place, entries));
    return bind(binder -> binder.configure(entry, installed, point).orElse(null));
  }

  <T> T section(Node.Entry entry, Class<T> type) {
    return bind(binder -> binder.bind(entry, type));
  }

  Binder binder(Diagnostics diagnostics) {
    return binders.apply(diagnostics);
  }

  private <T> T bind(Function<Binder, @Nullable T> binding) {
    Diagnostics diagnostics = new Diagnostics();
    T bound = binding.apply(binder(diagnostics));
    try {
      diagnostics.throwIfAny();
    } catch (InvalidPipelineException e) {
      throw e.asPipelineException();
    }
    return requireNonNull(bound);
  }
}
