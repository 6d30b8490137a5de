package io.flatbed.core.step;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A step's options as the pipeline has them, without its connections and secrets.
 *
 * @param values each as its name and text, with variables filled
 * @param placeholders those that its templates leave to the delivery
 */
public record WrittenOptions(List<String> values, Set<String> placeholders) {
  public static WrittenOptions none() {
    return new WrittenOptions(new ArrayList<>(), new HashSet<>());
  }
}
