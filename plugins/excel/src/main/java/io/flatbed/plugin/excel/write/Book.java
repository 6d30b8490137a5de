package io.flatbed.plugin.excel.write;

import io.flatbed.api.commit.OutputFiles;
import io.flatbed.api.problem.PipelineException;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.dhatim.fastexcel.Workbook;

/** One workbook of a pass, which is written when the last of its sheets has all its rows. */
final class Book {
  private static final int BUFFER = 64 * 1024;

  private final Path target;
  private final boolean overwrite;
  private final Path staged;
  private final List<SheetWriter> sheets = new ArrayList<>();
  private int finished;

  Book(Path target, boolean overwrite, OutputFiles outputs) throws IOException {
    this.target = target;
    this.overwrite = overwrite;
    staged = outputs.stage(target, overwrite);
  }

  SheetWriter add(SheetWriter sheet, boolean overwrites) {
    if (overwrites != overwrite) {
      throw new PipelineException("the sinks that write " + target + " must agree on overwrite");
    }
    if (sheets.stream().anyMatch(other -> other.name().equalsIgnoreCase(sheet.name()))) {
      throw new PipelineException(
          "the sheet "
              + sheet.name()
              + " of "
              + target
              + " would be written twice; give each sink a sheet of its own");
    }
    sheets.add(sheet);
    return sheet;
  }

  void sheetIsFinished() throws IOException {
    if (++finished == sheets.size()) {
      try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(staged), BUFFER)) {
        Workbook workbook = new Workbook(out, "Flatbed", null);
        for (SheetWriter sheet : sheets) {
          sheet.writeTo(workbook.newWorksheet(sheet.name()));
        }
        workbook.finish();
      }
    }
  }
}
