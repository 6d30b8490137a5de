package io.flatbed.plugin.excel.write;

import io.flatbed.api.Context;
import io.flatbed.api.Option;
import io.flatbed.api.Sink;
import io.flatbed.api.SinkWriter;
import io.flatbed.api.Step;
import io.flatbed.api.commit.Effect;
import io.flatbed.api.commit.FileEffect;
import io.flatbed.api.data.Schema;
import io.flatbed.api.option.Template;
import io.flatbed.api.problem.Problem;
import io.flatbed.api.problem.RejectedException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

@Step(
    name = "excel",
    doc = "Writes the rows to a sheet of an .xlsx workbook, in typed cells under a frozen header.")
public record ExcelSink(
    @Option(
            value = "The workbook to write. Sinks with one path make one workbook.",
            form = Option.Form.SHORTHAND)
        Template path,
    @Option(value = "The sheet's name.", byDefault = "Sheet1") Template sheet,
    @Option("Whether a different file at the path may be replaced.") boolean overwrite)
    implements Sink {
  private static final Pattern SHEET_NAME = Pattern.compile("(?!')[^\\\\/?*\\[\\]:\\p{Cc}]+(?<!')");
  private static final int LONGEST_NAME = 31;

  public ExcelSink {

    if (!path.toString().matches("(?is).*\\.xlsx(\\.gz)?(\\.pgp|\\.gpg|\\.asc)?")) {
      throw new IllegalArgumentException(path + " would hold a workbook; end its name in .xlsx");
    }
    if (sheet.placeholders().isEmpty() && !isName(sheet.fill(name -> name))) {
      throw new IllegalArgumentException(notAName(sheet.toString()));
    }
  }

  @Override
  public List<Effect> effects() {
    return List.of(new FileEffect(path, overwrite));
  }

  @Override
  public SinkWriter open(Schema input, Context context) throws IOException {
    String name = context.placeholders().fill(sheet);
    if (!isName(name)) {
      throw new RejectedException("bad-name", notAName(name));
    }
    Path target = context.placeholders().path(path, Map.of());
    Book book =
        context
            .passScope()
            .share(target, Book.class, () -> new Book(target, overwrite, context.outputs()));
    return book.add(new SheetWriter(name, input, book, context.scratchFile()), overwrite);
  }

  private static boolean isName(String name) {
    return name.length() <= LONGEST_NAME && SHEET_NAME.matcher(name).matches();
  }

  private static String notAName(String name) {
    return Problem.quote(name)
        + " cannot name a sheet; use at most "
        + LONGEST_NAME
        + " characters, and none of \\ / ? * [ ] :";
  }
}
