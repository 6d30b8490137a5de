package io.flatbed.core.delivery;

import static java.util.Objects.requireNonNullElse;

import io.flatbed.api.Context;
import io.flatbed.api.Layout;
import io.flatbed.api.Remarks;
import io.flatbed.api.Scope;
import io.flatbed.api.Sorter;
import io.flatbed.api.commit.OutputFiles;
import io.flatbed.api.commit.TableEffect;
import io.flatbed.api.commit.Transaction;
import io.flatbed.api.convert.Conversion;
import io.flatbed.api.convert.Converter;
import io.flatbed.api.data.Column;
import io.flatbed.api.data.Origin;
import io.flatbed.api.option.Placeholders;
import io.flatbed.api.option.Template;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.api.report.Report;
import io.flatbed.core.config.DeliveryValues;
import io.flatbed.core.config.FilesOptions;
import io.flatbed.core.context.ForwardingContext;
import io.flatbed.core.convert.Converters;
import io.flatbed.core.step.ConfiguredStep;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Executor;

/** The {@link Context} of one step in one pass, for the inputs whose rows go through it. */
final class StepContext extends ForwardingContext {
  /** What the step is to the rows. */
  enum Role {
    SOURCE,
    STEP,
    SINK,
    SINK_OF_UNTOUCHED_ROWS
  }

  private final PassState pass;
  private final Delivery delivery;
  private final ConfiguredStep<?> step;
  private final Role role;
  private final List<Reading> readings;
  private final DeliveryValues values;

  /** With no readings, it has the values of the delivery as a whole. */
  StepContext(PassState pass, ConfiguredStep<?> step, Role role, List<Reading> readings) {
    super(pass.environment);
    this.pass = pass;
    this.step = step;
    this.role = role;
    this.readings = readings;
    delivery = pass.delivery;
    values = readings.isEmpty() ? delivery.values() : valuesOf(readings);
  }

  /** Of several inputs, what they agree on. The first one's file gives the name. */
  static DeliveryValues valuesOf(List<Reading> readings) {
    DeliveryValues first = readings.get(0).input.values;
    if (readings.size() == 1) {
      return first;
    }
    Map<String, String> agreed = first.data();
    for (Reading other : readings) {
      Map<String, String> own = other.input.values.data();
      agreed
          .entrySet()
          .removeIf(
              value ->
                  !FilesOptions.PARTS_OF_A_NAME.contains(value.getKey())
                      && !value.getKey().equals(Placeholders.CORRECTS)
                      && !value.getValue().equals(own.get(value.getKey())));
    }
    return first.with(agreed);
  }

  @Override
  public Placeholders placeholders() {
    return new Placeholders() {
      @Override
      public String value(String name) {
        for (Reading reading : readings) {
          (role == Role.SOURCE || role == Role.STEP ? reading.usedBySteps : reading.usedBySinks)
              .add(name);
        }
        requireAgreed(name);
        requireOneFile(name);
        return values.value(name);
      }

      @Override
      public Path path(Template template, Map<String, String> own) {
        template.placeholders().forEach(StepContext.this::requireAgreed);
        return values.path(template, own);
      }
    };
  }

  private void requireAgreed(String placeholder) {
    if (readings.size() > 1
        && !values.data().containsKey(placeholder)
        && readings.get(0).input.values.data().containsKey(placeholder)) {
      throw differs(placeholder);
    }
  }

  /**
   * The first file's name may name an output, but cannot stand for the others in rows, or in SQL
   * about those rows.
   */
  private void requireOneFile(String placeholder) {
    if (readings.size() > 1
        && FilesOptions.PARTS_OF_A_NAME.contains(placeholder)
        && readings.get(0).usedBySteps.contains(placeholder)
        && readings.stream()
                .map(reading -> reading.input.values.value(placeholder))
                .distinct()
                .count()
            > 1) {
      throw differs(placeholder);
    }
  }

  private static PipelineException differs(String placeholder) {
    return new PipelineException(
        "${"
            + placeholder
            + "} differs between the inputs whose rows meet here; put it in a column, with set"
            + " among the first steps, and use that, as scope can");
  }

  @Override
  public void enlist(Transaction transaction) {
    pass.enlist(transaction);
  }

  @Override
  public String delivery() {
    return delivery.id();
  }

  @Override
  public boolean isDryRun() {
    return delivery.options().dryRun();
  }

  @Override
  public boolean isForced() {
    return delivery.options().force();
  }

  @Override
  public boolean isWholeFor(String table) {
    return delivery.inputs().all().stream().noneMatch(input -> input.corrections)
        && pass.pipeline.parts().stream()
            .noneMatch(
                part ->
                    (delivery.inputs().toLoad(part).isEmpty() || delivery.inputs().lacksSome(part))
                        && part.tables(TableEffect.Kind.values()).contains(table));
  }

  @Override
  public String describe(Origin origin) {
    return "line "
        + origin.line()
        + delivery.inputs().nameOf(origin.record()).map(" of "::concat).orElse("");
  }

  @Override
  public long firstLine(Origin origin) {
    return readings.isEmpty() || !readings.get(0).input.corrections
        ? origin.line()
        : delivery
            .inputs()
            .holding(origin.record())
            .getValue()
            .firstLines
            .getOrDefault(origin.line(), origin.line());
  }

  @Override
  public boolean lacksInputs() {
    return !readings.isEmpty() && delivery.inputs().lacksSome(readings.get(0).input.part);
  }

  @Override
  public Optional<String> connectionOfTables() {
    return pass.pipeline.effects(TableEffect.class).stream()
        .map(TableEffect::connection)
        .findFirst();
  }

  @Override
  public void mark(String value) {
    pass.remarks.marked(value);
  }

  @Override
  public Optional<Report> lastMarked() throws IOException {
    return pass.lastMarked();
  }

  @Override
  public void define(String placeholder, String value) {
    values.define(placeholder, value);
  }

  @Override
  public void countAsContent(String text) {
    readings.forEach(reading -> reading.content.addText(text));
  }

  /**
   * Where inputs differ, the one with semicolons decides, since it lets the fewest numbers pass
   * unasked.
   */
  @Override
  public Converter converter(Column from, Conversion to) {
    String delimiter =
        readings.stream()
            .map(reading -> reading.input.delimiter)
            .filter(Objects::nonNull)
            .max(Comparator.comparing(Converters::hintsAtDecimalCommas))
            .orElse(null);
    return pass.converters
        .forSource(delimiter, readings.stream().anyMatch(reading -> reading.hasDateCells))
        .converter(from, to);
  }

  @Override
  public char decimalMark() {
    return requireNonNullElse(pass.pipeline.formats().decimal(), ".").charAt(0);
  }

  @Override
  public Optional<Layout> verbatim() {
    return role == Role.SINK_OF_UNTOUCHED_ROWS && readings.size() == 1
        ? readings.get(0).layout
        : Optional.empty();
  }

  @Override
  public Remarks remarks() {
    return pass.remarks;
  }

  @Override
  public OutputFiles outputs() {
    return pass.pipeline.encryptionOf(step).map(pass.files::encrypting).orElse(pass.files);
  }

  @Override
  public Executor threads() {
    return pass.threads;
  }

  @Override
  public Path scratchFile() throws IOException {
    return delivery.scratch().file();
  }

  @Override
  public Sorter sorter() {
    return pass.sorter();
  }

  @Override
  public Scope deliveryScope() {
    return role == Role.SOURCE ? readings.get(0).input.bytes.scope : delivery.scope();
  }

  @Override
  public Scope passScope() {
    return pass.scope;
  }

  @Override
  public Scope stepScope() {
    return pass.scopeOf(step);
  }
}
