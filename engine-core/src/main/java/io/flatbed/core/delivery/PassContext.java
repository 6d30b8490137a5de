package io.flatbed.core.delivery;

import static java.util.Objects.requireNonNullElse;

import io.flatbed.api.Context;
import io.flatbed.api.Environment;
import io.flatbed.api.Layout;
import io.flatbed.api.Remarks;
import io.flatbed.api.Scope;
import io.flatbed.api.Sorter;
import io.flatbed.api.commit.OutputFiles;
import io.flatbed.api.commit.Transaction;
import io.flatbed.api.convert.Conversion;
import io.flatbed.api.convert.Converter;
import io.flatbed.api.data.Column;
import io.flatbed.api.data.Schema;
import io.flatbed.api.option.Placeholders;
import io.flatbed.api.option.Template;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.core.commit.StagedFiles;
import io.flatbed.core.config.Pipeline;
import io.flatbed.core.content.Content;
import io.flatbed.core.context.ForwardingContext;
import io.flatbed.core.context.PassRemarks;
import io.flatbed.core.convert.Converters;
import io.flatbed.core.sort.ExternalSorter;
import io.flatbed.core.sort.SortBudget;
import io.flatbed.core.support.SharedScope;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The {@link Context} of one pass. Closing it rolls back whatever was not committed. */
final class PassContext extends ForwardingContext implements AutoCloseable {
  final PassRemarks remarks;
  final StagedFiles files;
  final Content content = new Content();
  final SharedScope scope = new SharedScope();

  private final Pipeline pipeline;
  private final Delivery delivery;
  private final SortBudget sortBudget;
  private final Set<String> placeholdersUsed = ConcurrentHashMap.newKeySet();
  private volatile Converters converters;
  private volatile @Nullable Layout verbatim;
  private volatile @Nullable Transaction transaction;

  PassContext(
      Environment environment,
      Pipeline pipeline,
      Delivery delivery,
      PassRemarks remarks,
      StagedFiles files,
      SortBudget sortBudget) {
    super(environment);
    this.pipeline = pipeline;
    this.delivery = delivery;
    this.remarks = remarks;
    this.files = files;
    this.sortBudget = sortBudget;
    converters = new Converters(pipeline.formats(), null);
  }

  /** Takes in what the opened source tells of itself. */
  void sourceIs(
      Schema schema, @Nullable String delimiter, @Nullable Layout layout, boolean dateCells) {
    remarks.source(schema.names(), delimiter);
    converters = new Converters(pipeline.formats(), delimiter, dateCells);
    boolean untouched = pipeline.steps().isEmpty() && pipeline.formats().empty().isEmpty();
    verbatim = untouched ? layout : null;
  }

  /** The placeholders that have been asked for so far. */
  Set<String> placeholdersUsed() {
    return Set.copyOf(placeholdersUsed);
  }

  List<String> conversionNotes() {
    return converters.notes();
  }

  @Nullable Transaction transaction() {
    return transaction;
  }

  @Override
  public Placeholders placeholders() {
    return new Placeholders() {
      @Override
      public String value(String name) {
        placeholdersUsed.add(name);
        return delivery.values().value(name);
      }

      @Override
      public Path path(Template template, Map<String, String> own) {
        return delivery.values().path(template, own);
      }
    };
  }

  @Override
  public synchronized void enlist(Transaction enlisted) {
    if (transaction != null) {
      throw new PipelineException(
          "two transactions cannot commit together; use one connection, or two pipelines");
    }
    transaction = enlisted;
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
  public void define(String placeholder, String value) {
    delivery.values().define(placeholder, value);
  }

  @Override
  public void countAsContent(String text) {
    content.addText(text);
  }

  @Override
  public Converter converter(Column from, Conversion to) {
    return converters.converter(from, to);
  }

  @Override
  public char decimalMark() {
    return requireNonNullElse(pipeline.formats().decimal(), ".").charAt(0);
  }

  @Override
  public Optional<Layout> verbatim() {
    return Optional.ofNullable(verbatim);
  }

  @Override
  public Remarks remarks() {
    return remarks;
  }

  @Override
  public OutputFiles outputs() {
    return files;
  }

  @Override
  public Path scratchFile() throws IOException {
    return delivery.scratch().file();
  }

  @Override
  public Sorter sorter() {
    return scope.own(new ExternalSorter(sortBudget, this::scratchFile));
  }

  @Override
  public Scope deliveryScope() {
    return delivery.scope();
  }

  @Override
  public Scope passScope() {
    return scope;
  }

  @Override
  public void close() {
    scope.close();
  }
}
