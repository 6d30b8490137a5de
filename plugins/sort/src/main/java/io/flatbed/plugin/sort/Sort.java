package io.flatbed.plugin.sort;

import io.flatbed.api.Context;
import io.flatbed.api.Gather;
import io.flatbed.api.Gathering;
import io.flatbed.api.Option;
import io.flatbed.api.Step;
import io.flatbed.api.data.Schema;
import java.util.List;

@Step(name = "sort", doc = "Puts the rows in order: by type, stably, and with nulls last.")
public record Sort(
    @Option(value = "The columns, each perhaps followed by desc.", form = Option.Form.SHORTHAND)
        List<Order> by)
    implements Gather {
  public Sort {
    if (by.isEmpty()) {
      throw new IllegalArgumentException("needs columns, such as sort: [total desc, region]");
    }
  }

  @Override
  public Gathering bind(Schema input, Context context) {
    return new Sorting(input, by, context.sorter());
  }
}
