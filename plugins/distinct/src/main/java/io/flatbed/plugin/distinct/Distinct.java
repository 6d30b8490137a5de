package io.flatbed.plugin.distinct;

import io.flatbed.api.Context;
import io.flatbed.api.Gather;
import io.flatbed.api.Gathering;
import io.flatbed.api.Option;
import io.flatbed.api.Step;
import io.flatbed.api.data.Schema;
import java.io.IOException;
import java.util.List;

@Step(
    name = "distinct",
    doc =
        "Keeps one of the rows that are alike, in input order, and counts the others as filtered.")
public record Distinct(
    @Option(
            value = "The columns to compare, by type. By default, all.",
            form = Option.Form.SHORTHAND)
        List<String> by,
    @Option(value = "Which of the rows to keep.", byDefault = "first") Keep keep)
    implements Gather {
  /** Which of the rows that are alike stays. */
  public enum Keep {
    FIRST,
    LAST
  }

  @Override
  public Gathering bind(Schema input, Context context) throws IOException {
    return new Sieve(
        input,
        by.isEmpty() ? input.columns() : by.stream().map(input::column).toList(),
        keep,
        context.sorter(),
        context.scratchFile());
  }
}
