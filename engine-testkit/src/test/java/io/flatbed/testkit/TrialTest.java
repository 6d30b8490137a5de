package io.flatbed.testkit;

import static io.flatbed.testkit.Trial.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.flatbed.api.Check;
import io.flatbed.api.Context;
import io.flatbed.api.Option;
import io.flatbed.api.Step;
import io.flatbed.api.Validator;
import io.flatbed.api.data.Column;
import io.flatbed.api.data.Schema;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TrialTest {
  @Step(name = "short", doc = "Rejects long values.")
  record Brief(String column, @Option(byDefault = "3") int most) implements Validator {
    @Override
    public Check bind(Schema input, Context context) {
      Column text = input.column(column);
      return (row, problems) -> {
        if (row.text(text).length() > most) {
          problems.reject(text, "too-long", "is too long");
        }
      };
    }
  }

  @Test
  void runsAStepOnAFewRows(@TempDir Path folder) throws IOException {
    Tried tried =
        Trial.of(Brief.class, "{column: a}")
            .on(folder, row("a", "b"), row("Oak", null), row("Birch", "1"));
    assertThat(tried.rows()).containsExactly(row("a", "b"), row("Oak", null));
    assertThat(tried.problems()).containsExactly("3 a too-long");
  }

  @Test
  void bindsOptionsAsAPipelineWould(@TempDir Path folder) {
    assertThatThrownBy(() -> Trial.of(Brief.class, "{colum: a}").on(folder, row("a")))
        .hasMessageContaining("did you mean column?");
  }
}
