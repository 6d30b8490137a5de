package io.flatbed.core.delivery;

import static java.util.Objects.requireNonNullElse;

import io.flatbed.api.Conditions;
import io.flatbed.api.Environment;
import io.flatbed.api.Question;
import io.flatbed.api.data.Batch;
import io.flatbed.api.data.Cells;
import io.flatbed.api.data.CellsBuilder;
import io.flatbed.api.data.Row;
import io.flatbed.api.data.Schema;
import io.flatbed.api.problem.FailedException;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.core.config.DeliveryValues;
import io.flatbed.core.config.Pipeline;
import io.flatbed.core.config.Questions;
import io.flatbed.core.context.CheckContext;
import jakarta.inject.Inject;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Asks a pipeline's {@code values}, and works out its {@code if}. */
public final class Asking {
  private final Pipeline pipeline;
  private final Questions questions;
  private final Environment environment;

  @Inject
  Asking(Pipeline pipeline, Environment environment) {
    this.pipeline = pipeline;
    this.environment = environment;
    questions = pipeline.questions();
  }

  /** Gives the delivery its values, and tells whether it is to go on. */
  boolean ask(Delivery delivery) {
    return ask(delivery.values(), delivery.time());
  }

  /** Each may use those before it. */
  public boolean ask(DeliveryValues values, OffsetDateTime time) {
    Schema.Builder columns = new Schema.Builder(true);
    List<@Nullable String> row = new ArrayList<>();
    questions
        .byName()
        .forEach(
            (name, question) -> {
              Question.Answer answer =
                  question.call(() -> question.step().ask(values, environment));
              values.define(Questions.PREFIX + name, requireNonNullElse(answer.text(), ""));
              columns.add(name, answer.type());
              row.add(answer.text());
            });
    return questions.condition().isEmpty()
        || holds(questions.condition().get(), columns.build(), row, time);
  }

  private boolean holds(
      String condition, Schema columns, List<@Nullable String> row, OffsetDateTime time) {
    // A batch has its size from its columns, so it needs one.
    List<Cells> cells =
        Stream.concat(row.stream(), Stream.of(""))
            .map(text -> new CellsBuilder(1, 0).add(text).build())
            .toList();
    try (CheckContext context =
        new CheckContext(environment, pipeline.workspace(), pipeline.formats(), time)) {
      return environment
          .extension(Conditions.class, Conditions.STANDARD)
          .bind(condition, columns, context)
          .holds(
              new Row(Batch.of(cells), 0),
              (origin, problem) -> {
                throw new FailedException(
                    questions.place() + ": if cannot be worked out: " + problem.message());
              });
    } catch (PipelineException e) {
      throw new PipelineException(questions.place() + ": if: " + e.getMessage());
    }
  }
}
