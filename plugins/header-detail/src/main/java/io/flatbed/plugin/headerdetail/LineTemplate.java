package io.flatbed.plugin.headerdetail;

import io.flatbed.api.data.Batch;
import io.flatbed.api.data.Cells;
import io.flatbed.api.data.CellsBuilder;
import io.flatbed.api.option.Placeholders;
import io.flatbed.api.option.Template;
import io.flatbed.api.problem.Rejects;
import io.flatbed.plugin.text.spi.write.LineEncoder;
import io.flatbed.plugin.text.spi.write.TextFormat;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** One kind of line, which it makes for a whole batch at a time. It is safe for any thread. */
final class LineTemplate {
  private final List<Field> fields;
  private final LineEncoder encoder;
  private final Map<String, String> fixed = new HashMap<>();

  LineTemplate(List<Field> fields, TextFormat format, Placeholders placeholders) {
    this.fields = fields;
    encoder = new LineEncoder(format, fields.stream().map(Field::name).toList());
    placeholders(fields)
        .filter(name -> !isOwn(name))
        .forEach(name -> fixed.put(name, placeholders.value(name)));
  }

  static Stream<String> placeholders(List<Field> fields) {
    return fields.stream().flatMap(field -> field.value().placeholders().stream());
  }

  private static boolean isOwn(String name) {
    return name.equals(HeaderDetail.COUNT)
        || name.startsWith(HeaderDetail.ROW)
        || name.startsWith(HeaderDetail.SUM);
  }

  boolean isEmpty() {
    return fields.isEmpty();
  }

  /** Whether there are values that this line cannot hold. */
  boolean canRefuse() {
    return !isEmpty()
        && (encoder.canRefuse() || fields.stream().anyMatch(field -> field.width() != null));
  }

  /** Each row's line, taking the sink's own placeholders from a function. */
  Cells lines(Batch batch, Function<String, Cells> own, Rejects rejects) {
    List<Cells> columns = new ArrayList<>();
    for (Field field : fields) {
      List<Cells> parts = new ArrayList<>();
      for (Template.Part part : field.value().parts()) {
        parts.add(
            part instanceof Template.Placeholder placeholder
                ? (isOwn(placeholder.name())
                    ? own.apply(placeholder.name())
                    : Cells.repeat(fixed.get(placeholder.name()), batch.size()))
                : Cells.repeat(((Template.Literal) part).text(), batch.size()));
      }
      columns.add(
          field.fit(
              parts.size() == 1 ? parts.get(0) : joined(parts, batch.size()), batch, rejects));
    }
    return encoder.encode(batch.with(columns), rejects);
  }

  private static Cells joined(List<Cells> parts, int size) {
    CellsBuilder joined = new CellsBuilder(size, 16 * size);
    for (int row = 0; row < size; row++) {
      for (Cells part : parts) {
        joined.append(part, row);
      }
      joined.end();
    }
    return joined.build();
  }
}
