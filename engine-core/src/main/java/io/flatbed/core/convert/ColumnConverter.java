package io.flatbed.core.convert;

import io.flatbed.api.convert.Conversion;
import io.flatbed.api.convert.Converter;
import io.flatbed.api.convert.Restriction;
import io.flatbed.api.data.Batch;
import io.flatbed.api.data.Cells;
import io.flatbed.api.data.CellsBuilder;
import io.flatbed.api.data.Column;
import io.flatbed.api.data.Origin;
import io.flatbed.api.problem.Problem;
import io.flatbed.api.problem.Rejects;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** Runs a column through its parser and the holder's restrictions. */
final class ColumnConverter implements Converter {
  private static final int USUAL_BYTES_PER_VALUE = 10;

  private final Column from;
  private final Conversion target;
  private final @Nullable ValueParser parser;
  private final LongAdder emptied;

  /** The parser is null where the column already has the type. */
  ColumnConverter(Column from, Conversion target, @Nullable ValueParser parser, LongAdder emptied) {
    this.from = from;
    this.target = target;
    this.parser = parser;
    this.emptied = emptied;
  }

  @Override
  public Cells convert(Batch batch, Rejects rejects) {
    Cells given = batch.cells(from);
    Cells cells = given;
    if (parser != null) {
      cells = parser.view(given).orElseGet(() -> trimAndParse(parser, given, batch, rejects));
    }
    for (Restriction restriction : target.restrictions()) {
      restrict(restriction, cells, batch, rejects);
    }
    return cells;
  }

  private void restrict(Restriction restriction, Cells cells, Batch batch, Rejects rejects) {
    for (int row = 0; row < cells.size(); row++) {
      if (!cells.isNull(row) && !restriction.test().allows(cells, row)) {
        rejects.reject(
            batch.origin(row),
            Problem.ofValue(
                    target.name(),
                    batch.cells(from).text(row),
                    restriction.code(),
                    restriction.objection())
                .withAdvice(restriction.advice()));
      }
    }
  }

  /** No spelling that can be viewed has padding, so only the others need trimming. */
  private Cells trimAndParse(ValueParser values, Cells given, Batch batch, Rejects rejects) {
    Cells bare = values instanceof TextLength ? given : given.bare();
    Optional<Cells> view = bare == given ? Optional.empty() : values.view(bare);
    return view.orElseGet(() -> parse(values, bare, batch, rejects));
  }

  private Cells parse(ValueParser values, Cells cells, Batch batch, Rejects rejects) {
    CellsBuilder out =
        new CellsBuilder(
            cells.size(),
            (target.type().kind().isTemporal() ? 2 : 1) * USUAL_BYTES_PER_VALUE * cells.size());
    byte[] bytes = cells.bytes();
    for (int row = 0; row < cells.size(); row++) {
      if (cells.isNull(row)) {
        out.addNull();
      } else if (!values.parseUsual(bytes, cells.start(row), cells.end(row), out)) {
        out.add(parseUnusual(values, cells.text(row), batch.origin(row), rejects));
      }
    }
    return out.build();
  }

  private @Nullable String parseUnusual(
      ValueParser values, String text, Origin origin, Rejects rejects) {
    try {
      return values.parse(text);
    } catch (BadValue bad) {
      if (bad.isInvalid() && target.invalid() == Conversion.Invalid.EMPTY) {
        emptied.increment();
      } else {
        rejects.reject(origin, bad.about(target.name(), text));
      }
      return null;
    }
  }
}
