package io.flatbed.core.config;

import io.flatbed.api.Question;
import io.flatbed.core.config.yaml.Node;
import io.flatbed.core.step.ConfiguredStep;
import io.flatbed.engine.Place;
import java.util.Map;
import java.util.Optional;

/**
 * A pipeline's {@code values}, and its {@code if} over them.
 *
 * @param place where that condition stands
 */
public record Questions(
    Map<String, ConfiguredStep<Question>> byName, Optional<String> condition, Place place) {
  public static final String PREFIX = "value.";

  /** Whether the answers may differ from one file to the next. */
  public boolean dependOnTheFile() {
    return byName.values().stream()
        .flatMap(question -> question.written().placeholders().stream())
        .anyMatch(name -> name.startsWith("file.") || name.startsWith(Senders.PREFIX));
  }

  /** In the condition a value goes by its bare name, and its placeholder means the same. */
  static Node.Entry withBareNames(Node.Entry condition) {
    return condition.value() instanceof Node.Scalar text
        ? new Node.Entry(
            condition.place(),
            condition.key(),
            new Node.Scalar(
                text.place(),
                text.text()
                    .replaceAll("([\"']?)\\$\\{value\\.(\\w+)}\\1|\\bvalue\\.(\\w+)", "$2$3")))
        : condition;
  }
}
