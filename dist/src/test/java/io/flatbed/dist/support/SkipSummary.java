package io.flatbed.dist.support;

import static java.util.stream.Collectors.joining;

import java.util.Map;
import java.util.TreeMap;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;

/** Ends the tests' output with those that were skipped, and what to install for them. */
public final class SkipSummary implements TestExecutionListener {
  private final Map<String, Map<String, Integer>> classesByReason = new TreeMap<>();

  @Override
  public void executionFinished(TestIdentifier test, TestExecutionResult result) {
    if (result.getStatus() == TestExecutionResult.Status.ABORTED) {
      String reason =
          result
              .getThrowable()
              .map(Throwable::getMessage)
              .orElse("")
              .replace("Assumption failed: ", "");
      classesByReason
          .computeIfAbsent(reason, any -> new TreeMap<>())
          .merge(classOf(test), 1, Integer::sum);
    }
  }

  @Override
  public void testPlanExecutionFinished(TestPlan plan) {
    classesByReason.forEach(
        (reason, classes) ->
            System.out.printf(
                "%nSKIPPED: %s%n  %s%n",
                reason,
                classes.entrySet().stream()
                    .map(count -> count.getKey() + " (" + count.getValue() + ")")
                    .collect(joining(", "))));
    classesByReason.clear();
  }

  private static String classOf(TestIdentifier test) {
    return test.getSource()
        .map(
            source ->
                source instanceof MethodSource method
                    ? method.getClassName()
                    : source instanceof ClassSource type
                        ? type.getClassName()
                        : test.getDisplayName())
        .map(name -> name.substring(name.lastIndexOf('.') + 1))
        .orElse(test.getDisplayName());
  }
}
