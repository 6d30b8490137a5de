package io.flatbed.dist.support;

import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.testkit.Delivered;
import java.util.List;

/** How a command ended, and what it printed. */
public record Said(int exitCode, String out, String err) {
  public String all() {
    return out + err;
  }

  /** Asserts the exit code, and that no stack trace was shown. */
  public Said exits(int expected) {
    assertThat(exitCode).as(all()).isEqualTo(expected);
    assertThat(all()).doesNotContainPattern("\n\\s+at [\\w.$]+\\(");
    return this;
  }

  /** The results that {@code --json} printed. */
  public List<Delivered> deliveries() {
    return out.lines().map(Delivered::parse).toList();
  }
}
