package io.flatbed.plugin.csv;

import io.flatbed.api.Context;
import io.flatbed.api.Input;
import io.flatbed.api.Option;
import io.flatbed.api.RecordReader;
import io.flatbed.api.Source;
import io.flatbed.api.Step;
import io.flatbed.plugin.text.spi.delimited.DelimitedText;
import java.io.IOException;
import java.util.Optional;
import java.util.Set;

@Step(name = "csv", doc = "Reads delimited text, finding its delimiter and header by itself.")
public record CsvSource(@Option(form = Option.Form.FLAT) DelimitedText text)
    implements Source.Ranged {
  @Override
  public RecordReader open(Input input, Context context) throws IOException {
    return text.open(input, context);
  }

  @Override
  public Optional<Set<String>> defines() {
    return text.defines();
  }

  @Override
  public boolean isIndependent() {
    return true;
  }

  @Override
  public Optional<RangeReader> open(Input input, Range range, Context context) throws IOException {
    return text.open(input, range, context);
  }
}
