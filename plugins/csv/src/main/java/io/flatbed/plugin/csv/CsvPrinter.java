package io.flatbed.plugin.csv;

import io.flatbed.api.Printer;
import io.flatbed.api.RecordReader;
import io.flatbed.api.Step;
import io.flatbed.api.data.Batch;
import io.flatbed.api.data.Cells;
import io.flatbed.api.data.Records;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.plugin.text.spi.write.LineEncoder;
import io.flatbed.plugin.text.spi.write.Lines;
import io.flatbed.plugin.text.spi.write.TextFormat;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

@Step(name = "csv", doc = "Prints rows for a command, as the csv sink writes them.")
public record CsvPrinter() implements Printer {
  @Override
  public void print(RecordReader reader, OutputStream out) throws IOException {
    LineEncoder encoder = new LineEncoder(TextFormat.PLAIN, reader.schema().names());
    out.write(encoder.start(true));
    for (Records records; (records = reader.next()) != null; ) {
      Cells lines =
          encoder.encode(
              Batch.of(records, 0),
              (origin, problem) -> {
                throw new RejectedException(List.of(problem));
              });
      Lines.write(lines, 0, lines.size(), out);
    }
  }
}
