package io.flatbed.plugin.headermapping;

import static java.util.Objects.requireNonNullElse;

import io.flatbed.api.Context;
import io.flatbed.api.convert.Conversion;
import io.flatbed.api.convert.Converter;
import io.flatbed.api.data.Batch;
import io.flatbed.api.data.Cells;
import io.flatbed.api.data.CellsBuilder;
import io.flatbed.api.data.Column;
import io.flatbed.api.data.Type;
import io.flatbed.api.problem.Problem;
import io.flatbed.api.problem.Rejects;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes one declared column's cells: trimmed, converted, defaulted and checked. */
final class MappedColumn {
  private final String name;
  private final boolean required;
  private final boolean trim;
  private final @Nullable Column from;
  private final @Nullable String fallback;
  private final Converter converter;

  MappedColumn(String name, ColumnSpec spec, @Nullable Column from, boolean trim, Context context) {
    this.name = name;
    this.required = spec.required();
    // The converter trims for every type but text.
    this.trim = trim && spec.type().kind() == Type.Kind.TEXT;
    this.from = from;
    converter =
        context.converter(
            new Column(0, name, from == null ? Type.TEXT : from.type(), false),
            spec.conversion(name));
    String given = spec.defaultValue();
    fallback = given == null ? null : fallback(given, spec, context);
  }

  /** A default may be written as the sender would, or in the plain spelling. */
  private String fallback(String text, ColumnSpec spec, Context context) {
    Column asText = new Column(0, name, Type.TEXT, false);
    boolean plain = spec.format().isEmpty() || text.matches("\\d{4}-\\d\\d-\\d\\d.*");
    Conversion conversion =
        new Conversion(
            name + "'s default",
            spec.type(),
            spec.type().toString(),
            plain ? List.of() : spec.format(),
            0,
            Conversion.Invalid.REJECT,
            Conversion.Excess.REJECT,
            List.of());
    return requireNonNullElse(context.converter(asText, conversion).constant(text), "");
  }

  Cells cells(Batch batch, Rejects rejects) {
    if (from == null) {
      return Cells.repeat(fallback, batch.size());
    }
    Cells given = trim ? batch.cells(from).bare() : batch.cells(from);
    Cells converted = converter.convert(batch.with(List.of(given)), rejects);
    if (fallback != null) {
      return defaulted(converted, given.bare());
    }
    for (int row = 0; required && row < batch.size(); row++) {
      if (converted.isNull(row)) {
        rejects.reject(
            batch.origin(row),
            Problem.inColumn(name, Problem.REQUIRED, "is empty, but required; fill it in"));
      }
    }
    return converted;
  }

  private Cells defaulted(Cells converted, Cells given) {
    CellsBuilder filled = new CellsBuilder(converted.size(), 16 * converted.size());
    for (int row = 0; row < converted.size(); row++) {
      if (converted.isNull(row) && (given.isNull(row) || required)) {
        filled.add(fallback);
      } else {
        filled.add(converted, row);
      }
    }
    return filled.build();
  }
}
