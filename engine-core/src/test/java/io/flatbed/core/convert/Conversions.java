package io.flatbed.core.convert;

import io.flatbed.api.convert.Conversion;
import io.flatbed.api.data.Batch;
import io.flatbed.api.data.Cells;
import io.flatbed.api.data.Column;
import io.flatbed.api.data.Records;
import io.flatbed.api.data.Type;
import io.flatbed.api.option.Formats;
import io.flatbed.api.problem.Problem;
import java.util.ArrayList;
import java.util.List;

/** Converts single values as a pipeline would. */
final class Conversions {
  static final Formats UNDECLARED = new Formats(null, null, List.of(), null);

  private Conversions() {}

  /** The converted value or, for a bad one, its problem's code and message. */
  static String convert(Converters converters, Type from, Conversion to, String value) {
    List<Problem> problems = new ArrayList<>();
    Batch batch =
        Batch.of(new Records(List.of(Cells.repeat(value, 1)), new long[] {2}, List.of(), null), 0);
    Cells cells =
        converters
            .converter(new Column(0, "c", from, false), to)
            .convert(batch, (origin, problem) -> problems.add(problem));
    return problems.isEmpty()
        ? cells.textOrNull(0)
        : "[" + problems.get(0).code() + "] " + problems.get(0).message();
  }

  static String convert(Formats formats, String type, String value) {
    return convert(new Converters(formats, null), Type.TEXT, strict(type), value);
  }

  static Conversion strict(String type) {
    return Conversion.strict("c", Type.parse(type), type, List.of());
  }
}
