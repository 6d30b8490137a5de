package io.flatbed.core.config;

import io.flatbed.api.Gather;
import io.flatbed.api.Notifier;
import io.flatbed.api.Option;
import io.flatbed.api.Question;
import io.flatbed.api.RejectKeeper;
import io.flatbed.api.Sink;
import io.flatbed.api.Source;
import io.flatbed.api.Transform;
import io.flatbed.api.Validator;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.api.store.Codec;
import io.flatbed.core.config.yaml.Node;
import io.flatbed.core.plugin.InstalledStep;
import io.flatbed.core.plugin.PluginHost;
import io.flatbed.core.step.ConfiguredStep;
import io.flatbed.core.step.WrittenOptions;
import io.flatbed.core.support.Failures;
import io.flatbed.engine.Place;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.pf4j.ExtensionPoint;

/**
 * Binds the sections that list steps, with the options that the engine takes for any sink or
 * notifier.
 */
final class StepBinder {
  private static final String WHEN = "when";
  private static final String STEPS = "steps";
  private static final String ENCRYPT = Codec.Encryption.NAME;

  private record When(
      @Option(value = "The outcomes to tell of.", form = Option.Form.SHORTHAND)
          List<Event> outcomes) {}

  private final PluginHost plugins;
  private final Binder binder;
  private final Diagnostics diagnostics;
  private final boolean isSandbox;

  StepBinder(PluginHost plugins, Binder binder, Diagnostics diagnostics, boolean isSandbox) {
    this.isSandbox = isSandbox;
    this.plugins = plugins;
    this.binder = binder;
    this.diagnostics = diagnostics;
  }

  int count(Node.Entry section) {
    return items(section).size();
  }

  List<ConfiguredStep<Source>> sources(Node.Entry section) {
    return all(
        section,
        item ->
            using(
                item,
                "source",
                List.of(Source.class),
                step -> binder.configure(item, step, Source.class)));
  }

  List<ConfiguredStep<ExtensionPoint>> steps(Node.Entry section) {
    return all(
        section,
        item ->
            using(
                item,
                "step",
                List.of(Transform.class, Validator.class, Gather.class),
                step -> binder.configure(item, step, ExtensionPoint.class)));
  }

  List<Part.Branch> branches(Node.Entry section) {
    return all(
        section, item -> using(item, "sink", List.of(Sink.class), sink -> branch(item, sink)));
  }

  List<Pipeline.Notification> notifications(Node.Entry section) {
    return all(
        section,
        item -> {
          List<Event> outcomes =
              option(item, WHEN)
                  .map(when -> binder.bind(when, When.class))
                  .map(When::outcomes)
                  .orElse(
                      Stream.of(Event.values())
                          .filter(event -> event != Event.LOADED && event != Event.DRIFT)
                          .toList());
          return notifier(without(item, WHEN))
              .map(notifier -> new Pipeline.Notification(notifier, outcomes));
        });
  }

  List<ConfiguredStep<Notifier>> task(Node.Entry section) {
    return all(section, this::notifier);
  }

  /** Leaves out, with no word, each that cannot do without a sender. */
  List<Pipeline.Notification> notificationsThatBind(
      Node.Entry section, Map<String, String> blankSender) {
    Diagnostics unheard = new Diagnostics();
    return new StepBinder(plugins, binder.forSender(blankSender, unheard), unheard, isSandbox)
        .notifications(section);
  }

  /** Each is asked on a connection unless it names one. */
  Map<String, ConfiguredStep<Question>> questions(Node.Entry section, String connection) {
    Map<String, ConfiguredStep<Question>> questions = new LinkedHashMap<>();
    if (!(section.value() instanceof Node.Mapping || section.value() instanceof Node.Empty)) {
      diagnostics.add(section.place(), "values are written as name: query");
    }
    for (Node.Entry value :
        section.value() instanceof Node.Mapping all ? all.entries() : List.<Node.Entry>of()) {
      Place place = value.place();
      if (!value.key().matches("[A-Za-z_]\\w*")) {
        diagnostics.add(place, "a value's name has only letters, digits and underscores");
      }
      Node.Mapping given =
          value.value() instanceof Node.Mapping options
              ? options
              : new Node.Mapping(place, List.of(new Node.Entry(place, "sql", value.value())));
      Node.Entry item =
          new Node.Entry(
              place,
              Question.NAME,
              given.with(
                  given
                      .find("connection")
                      .orElse(
                          new Node.Entry(
                              place, "connection", new Node.Scalar(place, connection)))));
      using(
              item,
              "step",
              List.of(Question.class),
              step -> binder.configure(item, step, Question.class))
          .ifPresent(question -> questions.put(value.key(), question));
    }
    return questions;
  }

  private Optional<ConfiguredStep<Notifier>> notifier(Node.Entry item) {
    return using(
        item,
        "notifier",
        List.of(Notifier.class),
        step ->
            isSandbox && !step.is(Notifier.OnDatabase.class)
                ? Optional.empty()
                : binder.configure(item, step, Notifier.class));
  }

  Optional<ConfiguredStep<RejectKeeper>> rejectKeeper(Place place, Map<String, String> options) {
    List<Node.Entry> entries =
        new TreeMap<>(options)
            .entrySet().stream()
                .map(
                    option ->
                        new Node.Entry(
                            place,
                            option.getKey(),
                            new Node.Scalar(place, option.getValue().replace("${", "$${"))))
                .toList();
    Node.Entry item = new Node.Entry(place, RejectKeeper.NAME, new Node.Mapping(place, entries));
    return using(
        item,
        "step",
        List.of(RejectKeeper.class),
        step -> binder.configure(item, step, RejectKeeper.class));
  }

  /** Binds an option whose key is the name of a step. */
  <T> Optional<ConfiguredStep<T>> codec(Node.Entry option, Class<T> point) {
    return using(
        option,
        "codec",
        List.of(point),
        step ->
            isSandbox
                ? Optional.of(
                    new ConfiguredStep<>(
                        point.cast(new NoEncryption()),
                        step,
                        option.place(),
                        WrittenOptions.none()))
                : binder.configure(option, step, point));
  }

  /** A sink that has a component of one of these names keeps that option for itself. */
  private Optional<Part.Branch> branch(Node.Entry item, InstalledStep sink) {
    List<String> own = OptionSpec.of(sink.type()).stream().map(OptionSpec::name).toList();
    Optional<Node.Entry> when = own.contains(WHEN) ? Optional.empty() : option(item, WHEN);
    Optional<Node.Entry> steps = own.contains(STEPS) ? Optional.empty() : option(item, STEPS);
    Optional<Node.Entry> encrypt = own.contains(ENCRYPT) ? Optional.empty() : option(item, ENCRYPT);
    Node.Entry rest = item;
    for (Node.Entry taken : Stream.of(when, steps, encrypt).flatMap(Optional::stream).toList()) {
      rest = without(rest, taken.key());
    }
    Optional<ConfiguredStep<Codec.Encryption>> encryption =
        encrypt.flatMap(entry -> codec(entry, Codec.Encryption.class));
    String condition = when.map(entry -> binder.bind(entry, String.class)).orElse(null);
    List<ConfiguredStep<ExtensionPoint>> bound = steps.map(this::steps).orElse(List.of());
    return binder
        .configure(rest, sink, Sink.class)
        .map(configured -> new Part.Branch(configured, condition, bound, encryption));
  }

  static Optional<Node.Entry> option(Node.Entry item, String name) {
    return item.value() instanceof Node.Mapping options ? options.find(name) : Optional.empty();
  }

  static Node.Entry without(Node.Entry item, String name) {
    return item.value() instanceof Node.Mapping options
        ? new Node.Entry(item.place(), item.key(), options.without(name))
        : item;
  }

  private <T> List<T> all(Node.Entry section, Function<Node.Entry, Optional<T>> binding) {
    return items(section).stream().flatMap(item -> binding.apply(item).stream()).toList();
  }

  /**
   * Finds the step that an item names, and binds it. Whatever its plugin throws is a mistake at
   * that line.
   */
  private <T> Optional<T> using(
      Node.Entry item,
      String what,
      List<Class<?>> points,
      Function<InstalledStep, Optional<T>> binding) {
    try {
      return binding.apply(plugins.find(what, item.key(), points));
    } catch (PipelineException e) {
      diagnostics.add(item.place(), Failures.describe(e));
    } catch (LinkageError | TypeNotPresentException e) {
      diagnostics.add(
          item.place(),
          "the plugin that offers "
              + item.key()
              + " lacks a class ("
              + e.getMessage()
              + "); bundle its libraries with it");
    } catch (Throwable e) {
      diagnostics.add(
          item.place(),
          "the plugin that offers " + item.key() + " failed: " + Failures.describe(e));
    }
    return Optional.empty();
  }

  /** The steps of a section, each as its name and its options. */
  private List<Node.Entry> items(Node.Entry section) {
    List<Node.Entry> items = new ArrayList<>();
    for (Node item :
        section.value() instanceof Node.Sequence list ? list.items() : List.of(section.value())) {
      if (item instanceof Node.Scalar word) {
        items.add(new Node.Entry(word.place(), word.text(), new Node.Empty(word.place())));
      } else if (item instanceof Node.Mapping mapping && !mapping.entries().isEmpty()) {
        Node.Entry first = mapping.entries().get(0);
        items.add(first);
        mapping.entries().stream()
            .skip(1)
            .findFirst()
            .ifPresent(
                stray ->
                    diagnostics.add(
                        stray.place(),
                        stray.key()
                            + " stands beside "
                            + first.key()
                            + "; indent it further if it is an option, or start it with \"- \" if"
                            + " it is a step of its own"));
      } else if (item instanceof Node.Sequence included
          && !included.place().file().equals(section.value().place().file())) {
        items.addAll(items(new Node.Entry(included.place(), section.key(), included)));
      } else if (item instanceof Node.Sequence) {
        diagnostics.add(
            item.place(), section.key() + " takes a list of steps, not a list of lists");
      }
    }
    return items;
  }
}
