package io.flatbed.core.config;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import io.flatbed.api.Notifier;
import io.flatbed.api.Option;
import io.flatbed.api.option.Named;
import io.flatbed.api.option.Secret;
import io.flatbed.api.option.Template;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.api.problem.Spelling;
import io.flatbed.api.store.Store;
import io.flatbed.core.config.yaml.Node;
import io.flatbed.core.plugin.InstalledStep;
import io.flatbed.core.plugin.PluginHost;
import io.flatbed.core.step.ConfiguredStep;
import io.flatbed.core.step.WrittenOptions;
import io.flatbed.core.support.Secrets;
import io.flatbed.engine.Place;
import java.lang.reflect.Type;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Binds YAML to records of {@link Option}s. After a mistake it gives null and goes on with the
 * rest, so that one reading finds them all.
 */
final class Binder {
  static final String DEFAULT_CONNECTION = "default";
  private static final Pattern KEY_ITSELF = Pattern.compile("\n|-----BEGIN ");
  private static final Pattern SCHEME = Pattern.compile("([a-z][a-z0-9+.-]*)://");

  /** A connection as it was written, and the folder at which its own paths start. */
  record Connection(Node node, Path folder) {}

  private final PathNames paths;
  private final SettingValues settings;
  private final Secrets secrets;
  private final Map<String, Connection> connections;
  private final Diagnostics diagnostics;

  /** The placeholders of one row of {@link Senders}, or none. */
  private final Map<String, String> sender;

  /** What the engine fills for the step that is being bound. */
  private List<String> enginesFills = List.of();

  private WrittenOptions written = WrittenOptions.none();

  Binder(
      PathNames paths,
      SettingValues settings,
      Secrets secrets,
      Map<String, Connection> connections,
      Diagnostics diagnostics,
      Map<String, String> sender) {
    this.sender = sender;
    this.paths = paths;
    this.settings = settings;
    this.secrets = secrets;
    this.connections = connections;
    this.diagnostics = diagnostics;
  }

  Binder forSender(Map<String, String> row, Diagnostics found) {
    return new Binder(paths, settings, secrets, connections, found, row);
  }

  private Binder forConnection(Connection connection) {
    return new Binder(
        paths.from(connection.folder()), settings, secrets, connections, diagnostics, sender);
  }

  /** Binds the value of a key; the key's line takes the blame for what is missing. */
  <T> @Nullable T bind(Node.Entry entry, Class<T> type) {
    return type.cast(value(entry, type, List.of()));
  }

  /** Binds a step's options, and notes how they were written. */
  <T> Optional<ConfiguredStep<T>> configure(
      Node.Entry entry, InstalledStep installed, Class<T> point) {
    WrittenOptions own = WrittenOptions.none();
    written = own;
    enginesFills = point == Notifier.class ? Notifier.PLACEHOLDERS : List.of();
    Object step = bind(entry, installed.type());
    enginesFills = List.of();
    written = WrittenOptions.none();
    return Optional.ofNullable(step)
        .map(bound -> new ConfiguredStep<>(point.cast(bound), installed, entry.place(), own));
  }

  <T extends Record> @Nullable Named<T> connection(Place place, String name, Class<T> type) {
    Connection known = connections.get(name);
    if (known == null && !name.equals(DEFAULT_CONNECTION)) {
      diagnostics.add(
          place,
          "there is no connection named "
              + name
              + "; "
              + (connections.isEmpty()
                  ? "define it under connections or in connections.yaml"
                  : Spelling.hint(name, connections.keySet())));
      return null;
    }
    Connection given =
        known == null ? new Connection(Node.Mapping.empty(place), paths.folder()) : known;
    T bound =
        forConnection(given)
            .bind(new Node.Entry(given.node().place(), "connection " + name, given.node()), type);
    return bound == null ? null : new Named<>(name, bound);
  }

  /** Binds a connection as the store that the scheme of its url names. */
  Optional<ConfiguredStep<Store.Connector>> connector(String name, PluginHost plugins) {
    Connection known = connections.get(name);
    if (known == null) {
      throw new PipelineException(
          "there is no connection named "
              + name
              + "; define it again until nothing of it is pending");
    }
    Node node = known.node();
    Node url = node instanceof Node.Mapping options ? options.section("url").value() : node;
    Matcher scheme =
        SCHEME.matcher(
            url instanceof Node.Scalar given
                ? TemplateRules.fillSettings(given.text(), settings, sender)
                : "");
    if (!scheme.lookingAt()) {
      diagnostics.add(
          node.place(),
          "a path leads into the connection "
              + name
              + ", which needs a url such as sftp://user@host");
      return Optional.empty();
    }
    return forConnection(known)
        .configure(
            new Node.Entry(node.place(), "connection " + name, node),
            plugins.find("store", scheme.group(1), List.of(Store.Connector.class)),
            Store.Connector.class);
  }

  private @Nullable Object value(Node.Entry entry, Type type, List<String> fills) {
    Class<?> raw = OptionSpec.raw(type);
    try {
      if (raw == List.class) {
        return list(entry, OptionSpec.element(type), fills);
      } else if (raw == Map.class) {
        return map(entry, OptionSpec.element(type), fills);
      } else if (OptionSpec.hasOptions(raw)) {
        return record(entry, raw, fills);
      } else if (entry.value() instanceof Node.Scalar scalar) {
        return scalar(entry.key(), scalar, type, fills);
      }
      throw new IllegalArgumentException(
          entry.value() instanceof Node.Empty
              ? "has no value; a value that starts with # needs quotes"
              : "takes one value; one that starts with { or [, or holds \": \", needs quotes");
    } catch (IllegalArgumentException | PipelineException e) {
      diagnostics.add(entry.place(), entry.key() + ": " + e.getMessage());
      return null;
    }
  }

  private @Nullable Object scalar(
      String option, Node.Scalar scalar, Type type, List<String> ownFills) {
    List<String> fills = ImmutableList.copyOf(Iterables.concat(ownFills, enginesFills));
    Class<?> raw = OptionSpec.raw(type);
    if (raw == Template.class) {
      Template template = TemplateRules.check(Template.parse(scalar.text()), fills, settings);
      written
          .values()
          .add(
              option
                  + "="
                  + template.fill(name -> SettingValues.covers(name) ? settings.of(name) : name));
      template.placeholders().stream()
          .filter(name -> !TemplateRules.isFilled(name, fills))
          .forEach(written.placeholders()::add);
      return template;
    }
    String text = TemplateRules.fillSettings(scalar.text(), settings, sender);
    if (raw == Secret.class) {
      secrets.add(text);
      return new Secret(text);
    }
    if (raw == Path.class && KEY_ITSELF.matcher(text).find()) {
      secrets.add(text);
      throw new IllegalArgumentException("takes the path of a file, and not what the file holds");
    }
    written.values().add(option + "=" + text);
    if (raw == Path.class) {
      return paths.resolve(text);
    } else if (raw == Named.class) {
      return connection(
          scalar.place(), text, OptionSpec.raw(OptionSpec.element(type)).asSubclass(Record.class));
    }
    return Scalars.read(text, raw);
  }

  private List<Object> list(Node.Entry entry, Type element, List<String> fills) {
    List<Node> items =
        entry.value() instanceof Node.Sequence sequence
            ? sequence.items()
            : entry.value() instanceof Node.Empty ? List.of() : List.of(entry.value());
    return items.stream()
        .flatMap(item -> element == Template.class ? Stream.of(item) : Senders.items(item, sender))
        .map(item -> value(new Node.Entry(item.place(), entry.key(), item), element, fills))
        .filter(Objects::nonNull)
        .toList();
  }

  private Map<String, Object> map(Node.Entry entry, Type element, List<String> fills) {
    Map<String, Object> values = new LinkedHashMap<>();
    for (Node.Entry item : mapping(entry).entries()) {
      Object value = value(item, element, fills);
      if (value != null) {
        values.put(item.key(), value);
      }
    }
    return Collections.unmodifiableMap(values);
  }

  private @Nullable Object record(Node.Entry entry, Class<?> type, List<String> fills) {
    int mistakesBefore = diagnostics.count();
    List<OptionSpec> options = OptionSpec.written(type);
    Node.Mapping given = Senders.withoutEmptyCells(longhand(entry, options), sender);
    List<String> names = options.stream().map(OptionSpec::name).toList();
    Set<String> meant = new HashSet<>();
    for (Node.Entry key : given.entries()) {
      meant.add(key.key());
      if (!names.contains(key.key())) {
        Spelling.nearest(key.key(), names).ifPresent(meant::add);
        diagnostics.add(key.place(), entry.key() + " has no option " + unknown(key, names));
      }
    }
    for (OptionSpec option : options) {
      if (option.isRequired() && !meant.contains(option.name())) {
        diagnostics.add(
            entry.place(),
            entry.key() + " needs the option " + option.name() + ". " + option.doc());
      }
    }
    return construct(type, new Node.Mapping(entry.place(), given.entries()), fills, mistakesBefore);
  }

  private @Nullable Object construct(
      Class<?> type, Node.Mapping given, List<String> outerFills, int mistakesBefore) {
    List<@Nullable Object> components = new ArrayList<>();
    for (OptionSpec option : OptionSpec.of(type)) {
      List<String> fills = option.fills().isEmpty() ? outerFills : option.fills();
      Optional<Node.Entry> key = given.find(option.name());
      if (option.form() == Option.Form.FLAT) {
        components.add(construct(OptionSpec.raw(option.type()), given, fills, mistakesBefore));
      } else {
        components.add(
            key.isPresent()
                ? value(key.get(), option.type(), fills)
                : omitted(option, given.place(), fills));
      }
    }
    return diagnostics.count() > mistakesBefore
        ? null
        : Reflection.construct(type, components.toArray());
  }

  /** Spells out a record that was written as one of its options alone. */
  private static Node.Mapping longhand(Node.Entry entry, List<OptionSpec> options) {
    Node node = entry.value();
    for (OptionSpec option : options) {
      boolean isMap = OptionSpec.raw(option.type()) == Map.class;
      boolean alone =
          node instanceof Node.Mapping mapping
              ? isMap
                  && mapping.entries().stream().allMatch(key -> key.value() instanceof Node.Scalar)
              : !(node instanceof Node.Empty);
      boolean whole = option.form() == Option.Form.INLINE && isMap;
      if (whole || (option.form() == Option.Form.SHORTHAND && alone)) {
        return new Node.Mapping(
            node.place(), List.of(new Node.Entry(entry.place(), option.name(), node)));
      }
    }
    return mapping(entry);
  }

  private @Nullable Object omitted(OptionSpec option, Place place, List<String> fills) {
    if (option.nullable() || option.isRequired()) {
      return null;
    }
    String text =
        option.type() == boolean.class && option.byDefault().isEmpty()
            ? "false"
            : option.byDefault();
    Node node = text.isEmpty() ? new Node.Empty(place) : new Node.Scalar(place, text);
    return value(new Node.Entry(place, option.name(), node), option.type(), fills);
  }

  private static Node.Mapping mapping(Node.Entry entry) {
    if (entry.value() instanceof Node.Mapping mapping) {
      return mapping;
    } else if (entry.value() instanceof Node.Empty) {
      return Node.Mapping.empty(entry.place());
    }
    throw new IllegalArgumentException(
        "takes names with values, written as name: value with a space after the colon");
  }

  /** Names an unknown key and its remedy. A key with no value may be a piece of a password. */
  static String unknown(Node.Entry key, List<String> names) {
    if (key.value() instanceof Node.Empty && Spelling.nearest(key.key(), names).isEmpty()) {
      return "like the word with no value here; put a space after each colon, and inside {...}"
          + " quote any value that holds a comma, as in \"decimal(18,2)\"";
    }
    return key.key() + "; " + Spelling.hint(key.key(), names);
  }
}
