package io.flatbed.core.config;

import static java.util.Objects.requireNonNull;

import io.flatbed.api.Notifier;
import io.flatbed.api.Option;
import io.flatbed.api.Sink;
import io.flatbed.api.Source;
import io.flatbed.api.Transform;
import io.flatbed.api.Validator;
import io.flatbed.api.commit.TableEffect;
import io.flatbed.api.option.Formats;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.api.report.Outcome;
import io.flatbed.core.config.yaml.Node;
import io.flatbed.core.plugin.InstalledStep;
import io.flatbed.core.step.ConfiguredStep;
import io.flatbed.core.support.Failures;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pf4j.ExtensionPoint;

/** Binds the sections of one pipeline, and checks that they fit together. */
final class PipelineBinder {
  private static final List<String> SECTIONS =
      List.of(
          "name",
          "files",
          "formats",
          "limits",
          "source",
          "steps",
          "sinks",
          "rejects",
          "notify",
          "connections");
  private static final String WHEN = "when";

  private record When(
      @Option(value = "The outcomes to tell of.", form = Option.Form.SHORTHAND)
          List<Outcome> outcomes) {}

  private final Workspace workspace;
  private final Node.Mapping root;
  private final Diagnostics diagnostics;
  private final Binder binder;

  PipelineBinder(Workspace workspace, Node.Mapping root, Diagnostics diagnostics) {
    this.workspace = workspace;
    this.root = root;
    this.diagnostics = diagnostics;
    this.binder = workspace.binder(diagnostics);
  }

  Pipeline bind() {
    for (Node.Entry entry : root.entries()) {
      if (!SECTIONS.contains(entry.key())) {
        diagnostics.add(
            entry.place(), "a pipeline has no section " + Binder.unknown(entry, SECTIONS));
      }
    }
    FilesOptions files = binder.bind(section("files"), FilesOptions.class);
    Formats formats = binder.bind(section("formats"), Formats.class);
    RejectsOptions rejects = binder.bind(section("rejects"), RejectsOptions.class);
    List<ConfiguredStep<Source>> sources =
        configureAll("source", "source", Source.class, List.of(Source.class));
    List<ConfiguredStep<ExtensionPoint>> steps =
        configureAll(
            "steps", "step", ExtensionPoint.class, List.of(Transform.class, Validator.class));
    List<ConfiguredStep<Sink>> sinks =
        configureAll("sinks", "sink", Sink.class, List.of(Sink.class));
    List<Pipeline.Notification> notifications =
        items("notify").stream().flatMap(item -> notification(item).stream()).toList();
    if (items("source").size() != 1) {
      diagnostics.add(
          section("source").place(), "a pipeline needs one source, such as source: csv");
    }
    if (items("sinks").isEmpty()) {
      diagnostics.add(
          section("sinks").place(),
          "a pipeline needs sinks, such as sinks: [{table: {name: people}}]");
    }
    checkSinks(sinks, rejects);
    if (sources.size() == 1
        && !sources.get(0).step().readsFiles()
        && root.find("files").isPresent()) {
      diagnostics.add(
          section("files").place(),
          "the source " + sources.get(0).installed().name() + " reads no files; remove files");
    }
    diagnostics.throwIfAny();
    return new Pipeline(
        workspace,
        requireNonNull(files),
        requireNonNull(formats),
        sources.get(0),
        steps,
        sinks,
        requireNonNull(rejects),
        notifications);
  }

  private void checkSinks(List<ConfiguredStep<Sink>> sinks, @Nullable RejectsOptions rejects) {
    Set<String> connections = new LinkedHashSet<>();
    for (ConfiguredStep<Sink> sink : sinks) {
      sink.call(sink.step()::effects).stream()
          .filter(TableEffect.class::isInstance)
          .map(TableEffect.class::cast)
          .forEach(
              effect -> {
                if (connections.add(effect.connection()) && connections.size() > 1) {
                  diagnostics.add(
                      sink.place(),
                      "tables on "
                          + String.join(" and ", connections)
                          + " cannot commit together; use one connection, or two pipelines");
                }
                if (effect.kind() == TableEffect.Kind.REPLACES
                    && rejects != null
                    && !rejects.allow().isNone()) {
                  diagnostics.add(
                      sink.place(),
                      "a sink that replaces would lose the rows of bad records; rejects.allow must"
                          + " be 0");
                }
              });
    }
  }

  private Optional<Pipeline.Notification> notification(Node.Entry item) {
    List<Outcome> when =
        Stream.of(Outcome.values()).filter(outcome -> outcome != Outcome.LOADED).toList();
    Node.Entry own = item;
    if (item.value() instanceof Node.Mapping options && options.find(WHEN).isPresent()) {
      When given = binder.bind(options.find(WHEN).orElseThrow(), When.class);
      when = given == null ? when : given.outcomes();
      own = new Node.Entry(item.place(), item.key(), options.without(WHEN));
    }
    List<Outcome> outcomes = when;
    return configure(own, "notifier", Notifier.class, List.of(Notifier.class))
        .map(notifier -> new Pipeline.Notification(notifier, outcomes));
  }

  private <T> List<ConfiguredStep<T>> configureAll(
      String section, String what, Class<T> type, List<Class<?>> points) {
    return items(section).stream()
        .flatMap(item -> configure(item, what, type, points).stream())
        .toList();
  }

  private <T> Optional<ConfiguredStep<T>> configure(
      Node.Entry item, String what, Class<T> type, List<Class<?>> points) {
    try {
      InstalledStep installed = workspace.plugins().find(what, item.key(), points);
      return binder.configure(item, installed, type);
    } catch (PipelineException e) {
      diagnostics.add(item.place(), Failures.describe(e));
      return Optional.empty();
    } catch (LinkageError | TypeNotPresentException e) {
      diagnostics.add(
          item.place(),
          "the plugin that offers "
              + item.key()
              + " lacks a class ("
              + e.getMessage()
              + "); bundle its libraries with it");
      return Optional.empty();
    } catch (Throwable e) {
      diagnostics.add(
          item.place(),
          "the plugin that offers " + item.key() + " failed: " + Failures.describe(e));
      return Optional.empty();
    }
  }

  /** The steps of a section, each as its name and its options. */
  private List<Node.Entry> items(String section) {
    Node node = section(section).value();
    List<Node.Entry> items = new ArrayList<>();
    for (Node item : node instanceof Node.Sequence list ? list.items() : List.of(node)) {
      if (item instanceof Node.Scalar word) {
        items.add(new Node.Entry(word.place(), word.text(), new Node.Empty(word.place())));
      } else if (item instanceof Node.Mapping mapping && !mapping.entries().isEmpty()) {
        items.add(mapping.entries().get(0));
        mapping.entries().stream()
            .skip(1)
            .findFirst()
            .ifPresent(
                stray ->
                    diagnostics.add(
                        stray.place(),
                        stray.key()
                            + " stands beside "
                            + mapping.entries().get(0).key()
                            + "; indent it further if it is an option, or start it with \"- \" if"
                            + " it is a step of its own"));
      } else if (item instanceof Node.Sequence) {
        diagnostics.add(item.place(), section + " takes a list of steps, not a list of lists");
      }
    }
    return items;
  }

  private Node.Entry section(String name) {
    return root.find(name)
        .orElseGet(() -> new Node.Entry(root.place(), name, new Node.Empty(root.place())));
  }
}
