package io.flatbed.plugin.headerdetail;

import io.flatbed.api.Context;
import io.flatbed.api.data.Batch;
import io.flatbed.api.data.Cells;
import io.flatbed.api.data.CellsBuilder;
import io.flatbed.api.data.Schema;
import io.flatbed.api.data.Type;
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
  private final List<FieldSpelling> spellings;
  private final LineEncoder encoder;
  private final Map<String, String> fixed = new HashMap<>();

  LineTemplate(List<Field> fields, TextFormat format, Schema input, Context context) {
    this.fields = fields;
    encoder = new LineEncoder(format, fields.stream().map(Field::name).toList());
    spellings =
        fields.stream()
            .map(field -> new FieldSpelling(field, typeOf(field, input), context))
            .toList();
    fields.stream()
        .flatMap(field -> field.template().placeholders().stream())
        .filter(name -> !isOwn(name))
        .forEach(name -> fixed.put(name, context.placeholders().value(name)));
  }

  /** What the sink must fill. */
  Stream<Slot> slots() {
    return fields.stream()
        .flatMap(
            field ->
                field.template().placeholders().stream()
                    .filter(LineTemplate::isOwn)
                    .map(name -> new Slot(name, field.when())));
  }

  private static boolean isOwn(String name) {
    return HeaderDetail.isOfRows(name)
        || name.startsWith(HeaderDetail.ROW)
        || List.of(HeaderDetail.SEQ, HeaderDetail.RECORDS, HeaderDetail.GROUPS).contains(name);
  }

  /** That of its first placeholder that is not text, since none of those may be cut. */
  private static Type typeOf(Field field, Schema input) {
    return field.template().placeholders().stream()
        .filter(LineTemplate::isOwn)
        .map(
            name ->
                name.startsWith(HeaderDetail.ROW)
                    ? input.column(name.substring(HeaderDetail.ROW.length())).type()
                    : Type.of(Type.Kind.DECIMAL))
        .filter(type -> type.kind() != Type.Kind.TEXT)
        .findFirst()
        .orElse(Type.TEXT);
  }

  boolean isEmpty() {
    return fields.isEmpty();
  }

  /** Whether there are values that this line cannot hold. */
  boolean canRefuse() {
    return !isEmpty()
        && (encoder.canRefuse()
            || fields.stream().anyMatch(field -> field.width() != null)
            || spellings.stream().anyMatch(FieldSpelling::canRefuse));
  }

  /** Each row's line, taking the sink's own placeholders from a function. */
  Cells lines(Batch batch, Function<Slot, Cells> own, Rejects rejects) {
    List<Cells> columns = new ArrayList<>();
    for (Field field : fields) {
      List<Cells> parts = new ArrayList<>();
      for (Template.Part part : field.template().parts()) {
        parts.add(
            part instanceof Template.Placeholder placeholder
                ? (isOwn(placeholder.name())
                    ? own.apply(new Slot(placeholder.name(), field.when()))
                    : Cells.repeat(fixed.get(placeholder.name()), batch.size()))
                : Cells.repeat(((Template.Literal) part).text(), batch.size()));
      }
      Cells values = parts.size() == 1 ? parts.get(0) : joined(parts, batch.size());
      columns.add(
          field.fit(spellings.get(columns.size()).spell(values, batch, rejects), batch, rejects));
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
