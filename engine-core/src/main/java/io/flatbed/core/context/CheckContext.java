package io.flatbed.core.context;

import io.flatbed.api.Environment;
import io.flatbed.api.Scope;
import io.flatbed.api.commit.OutputFiles;
import io.flatbed.api.commit.Transaction;
import io.flatbed.api.option.Formats;
import io.flatbed.api.option.Placeholders;
import io.flatbed.core.config.DeliveryValues;
import io.flatbed.core.config.Workspace;
import io.flatbed.core.step.ConfiguredStep;
import io.flatbed.core.support.SharedScope;
import java.time.OffsetDateTime;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * What a step gets when {@code flatbed check} binds it: a delivery that has no rows, and whose
 * files are all scratch.
 */
public final class CheckContext extends SampleContext implements AutoCloseable {
  private final DeliveryValues values;
  private final Set<String> defined = new HashSet<>();
  private SharedScope ofTheStep = new SharedScope();

  public CheckContext(Environment run, Workspace workspace, Formats formats, OffsetDateTime time) {
    super(run, formats);
    values = new DeliveryValues(workspace, delivery(), time, Map.of());
  }

  /** Readies it for another step, whose placeholders get values that stand for any. */
  public void turnTo(ConfiguredStep<?> step) {
    ofTheStep = scope.own(new SharedScope());
    step.written().placeholders().stream()
        .filter(name -> !name.equals(Placeholders.CORRECTS))
        .forEach(name -> values.define(name, "1"));
  }

  /** The placeholders that steps have defined so far. */
  public Set<String> defined() {
    return defined;
  }

  @Override
  public Placeholders placeholders() {
    return values;
  }

  @Override
  public void define(String placeholder, String value) {
    defined.add(placeholder);
  }

  @Override
  public OutputFiles outputs() {
    return scratchOutputs();
  }

  /** Nothing is ever committed. */
  @Override
  public void enlist(Transaction transaction) {}

  @Override
  public Scope stepScope() {
    return ofTheStep;
  }

  @Override
  public void close() {
    scope.close();
  }
}
