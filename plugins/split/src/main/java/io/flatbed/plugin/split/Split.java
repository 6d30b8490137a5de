package io.flatbed.plugin.split;

import static java.util.Objects.requireNonNullElse;

import io.flatbed.api.Context;
import io.flatbed.api.Option;
import io.flatbed.api.Sink;
import io.flatbed.api.SinkWriter;
import io.flatbed.api.Step;
import io.flatbed.api.commit.Effect;
import io.flatbed.api.commit.OutputFiles;
import io.flatbed.api.data.Schema;
import io.flatbed.api.option.ByteSize;
import io.flatbed.api.option.Placeholders;
import io.flatbed.api.option.Template;
import io.flatbed.plugin.text.spi.write.TextFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Step(
    name = "split",
    doc = "Writes files of so many records or bytes, or one for each value, each with the header.")
public record Split(
    @Option(
            value = "The files, with ${part} for 0001, 0002, ... or ${row.COLUMN} for a value.",
            fills = {Split.PART, Split.ROW})
        Template path,
    @Option("The most records in a file.") @Nullable Long rows,
    @Option("The most bytes in a file, its header included.") @Nullable ByteSize size,
    @Option("Columns whose rows of one value must be in one file.") List<String> keepTogether,
    @Option(value = "Whether each file starts with the header.", byDefault = "true") boolean header,
    @Option(value = "More files than this reject the delivery.", byDefault = "100000") int maxFiles,
    @Option(form = Option.Form.FLAT) TextFormat format)
    implements Sink {

  static final String PART = "part";
  static final String ROW = Placeholders.ROW;

  public Split {
    OutputFiles.requireTextName(path.toString());
    boolean numbered = path.placeholders().contains(PART);
    if (numbered != (rows != null || size != null)) {
      throw new IllegalArgumentException("${part} in the path goes with rows or size");
    }
    if (!numbered
        && (!keepTogether.isEmpty()
            || path.placeholders().stream().noneMatch(name -> name.startsWith(ROW)))) {
      throw new IllegalArgumentException(
          "the path needs ${part} or, without keep-together, ${row.COLUMN}");
    }
    if (rows != null && rows < 1) {
      throw new IllegalArgumentException("rows must be at least 1");
    }
  }

  @Override
  public List<Effect> effects() {
    return List.of(format.effect(path));
  }

  @Override
  public SinkWriter open(Schema input, Context context) {
    return new SplitWriter(this, input, PartText.of(this, input, context), context);
  }

  /** The path's placeholders that take a row's value. */
  List<String> valuePlaceholders() {
    return path.placeholders().stream().filter(name -> name.startsWith(ROW)).distinct().toList();
  }

  long mostRows() {
    return requireNonNullElse(rows, Long.MAX_VALUE);
  }

  long mostBytes() {
    return size == null ? Long.MAX_VALUE : size.bytes();
  }

  @Override
  public boolean isIndependent() {
    return true;
  }
}
