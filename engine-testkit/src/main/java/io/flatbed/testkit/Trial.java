package io.flatbed.testkit;

import static java.util.Objects.requireNonNull;

import io.flatbed.api.Sink;
import io.flatbed.api.Source;
import io.flatbed.api.Step;
import io.flatbed.api.commit.Effect;
import io.flatbed.engine.Cancellation;
import io.flatbed.engine.DeliveryRequest;
import io.flatbed.engine.Engine;
import io.flatbed.engine.EngineBuilder;
import io.flatbed.engine.Feed;
import io.flatbed.engine.PipelineText;
import io.flatbed.engine.Result;
import io.flatbed.engine.Run;
import io.flatbed.engine.RunOptions;
import io.flatbed.engine.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.pf4j.ExtensionPoint;

/**
 * Runs one step through the real engine, in a folder that the test owns.
 *
 * <pre>{@code
 * Tried tried = Trial.of(Luhn.class, "{column: card}").on(folder, row("card"), row("4111111111111111"), row("1234"));
 * assertThat(tried.problems()).containsExactly("3 card check-digit");
 * }</pre>
 *
 * Every record may be bad, so the good rows and the problems of the others both come back.
 */
public final class Trial {
  private static final List<Class<? extends Record>> OWN_STEPS =
      List.of(JsonRows.Given.class, JsonRows.Collected.class, RejectsLate.class);

  private final Supplier<EngineBuilder> engine;
  private final Class<?> point;
  private final String step;

  private Trial(Supplier<EngineBuilder> engine, Class<?> point, String name, String options) {
    this.engine = engine;
    this.point = point;
    this.step = "{" + name + ": " + options + "}";
  }

  /**
   * A step from the class path.
   *
   * @param options its options, as YAML on one line
   */
  public static Trial of(Class<? extends Record> step, String options) {
    return new Trial(
        () -> Engine.builder().steps(List.of(step)),
        step,
        requireNonNull(step.getAnnotation(Step.class)).name(),
        options);
  }

  /** A step from a folder of packaged plugins, such as an installation's. */
  public static Trial packaged(
      Path plugins, Class<? extends ExtensionPoint> point, String name, String options) {
    return new Trial(() -> Engine.builder().plugins(plugins), point, name, options);
  }

  /** A row, in which a value may be null. */
  public static List<@Nullable String> row(@Nullable String... values) {
    return Arrays.asList(values);
  }

  /**
   * Gives a transform, validator or sink some rows of text, of which the first is the header on
   * line 1.
   */
  @SafeVarargs
  @SuppressWarnings("varargs") // Only read.
  public final Tried on(Path folder, List<@Nullable String>... rows) throws IOException {
    return run(folder, JsonRows.encode(List.of(rows)), Circumstance.PLAIN);
  }

  /** Gives a source a file's content. */
  public Tried reading(Path folder, byte[] content) throws IOException {
    return run(folder, content, Circumstance.PLAIN);
  }

  /** What else happens to a delivery. */
  enum Circumstance {
    PLAIN,
    DRY_RUN,
    FIRST_RECORD_BAD_LATE,
    REJECTED_LATE
  }

  Tried run(Path folder, byte[] content, Circumstance circumstance) throws IOException {
    Path input = Files.write(folder.resolve("input"), content);
    Files.deleteIfExists(folder.resolve(JsonRows.COLLECTED));
    List<Result> results = new ArrayList<>();
    try (Engine built = builder().build();
        Run run =
            feed(built, folder, circumstance)
                .begin(new RunOptions(circumstance == Circumstance.DRY_RUN, true), results::add)) {
      run.deliver(new DeliveryRequest.NamedFile(input), new Cancellation());
    }
    return new Tried(results.get(results.size() - 1).report(), JsonRows.collectedIn(folder));
  }

  /** Delivers what is due in the folder's {@code inbox}, as a scheduled run would. */
  List<Result> runInbox(Path folder, Consumer<String> crashPoints) throws IOException {
    List<Result> results = new ArrayList<>();
    try (Engine built = builder().crashPoints(crashPoints).build();
        Run run = feed(built, folder, Circumstance.PLAIN).begin(RunOptions.DEFAULT, results::add)) {
      run.deliverDue(new Cancellation());
    }
    return results;
  }

  /** What the step, if it is a sink, declares. */
  List<Effect> effects(Path folder) throws IOException {
    try (Engine built = builder().build()) {
      return feed(built, folder, Circumstance.PLAIN).effects();
    }
  }

  private EngineBuilder builder() {
    return engine.get().steps(OWN_STEPS).clock(Clock.systemUTC()).warnings(System.err::println);
  }

  private Feed feed(Engine built, Path folder, Circumstance circumstance) throws IOException {
    boolean isSource = Source.class.isAssignableFrom(point);
    boolean isSink = Sink.class.isAssignableFrom(point);
    List<String> steps = new ArrayList<>(isSource || isSink ? List.of() : List.of(step));
    if (circumstance == Circumstance.FIRST_RECORD_BAD_LATE
        || circumstance == Circumstance.REJECTED_LATE) {
      steps.add(RejectsLate.NAME);
    }
    Path pipeline =
        Files.writeString(
            folder.resolve("pipeline.yaml"),
            "source: %s\nsteps: %s\nsinks: [%s]\nrejects: {allow: %s}\n%s"
                .formatted(
                    isSource ? step : JsonRows.GIVEN,
                    steps,
                    (isSink ? step + ", " : "") + JsonRows.COLLECTED,
                    circumstance == Circumstance.REJECTED_LATE ? "0" : "all",
                    isSink ? "files: {path: inbox/*, settle: 0s}\n" : ""));
    return built.load(PipelineText.inFile(pipeline), Settings.NONE).feed();
  }
}
