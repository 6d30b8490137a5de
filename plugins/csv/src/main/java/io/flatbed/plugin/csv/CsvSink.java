package io.flatbed.plugin.csv;

import io.flatbed.api.Context;
import io.flatbed.api.Option;
import io.flatbed.api.Sink;
import io.flatbed.api.SinkWriter;
import io.flatbed.api.Step;
import io.flatbed.api.commit.Effect;
import io.flatbed.api.commit.FileEffect;
import io.flatbed.api.commit.OutputFiles;
import io.flatbed.api.data.Batch;
import io.flatbed.api.data.Schema;
import io.flatbed.api.option.Template;
import io.flatbed.api.problem.Rejects;
import io.flatbed.plugin.text.spi.write.LineEncoder;
import io.flatbed.plugin.text.spi.write.LineFiles;
import io.flatbed.plugin.text.spi.write.TextFormat;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;

@Step(name = "csv", doc = "Writes the rows to one delimited file.")
public record CsvSink(
    @Option(value = "The file to write.", form = Option.Form.SHORTHAND) Template path,
    @Option(value = "Whether the first line names the columns.", byDefault = "true") boolean header,
    @Option(
            "Whether to add to the file that is there: all or nothing, under its one header, and"
                + " never the same content twice.")
        boolean append,
    @Option(form = Option.Form.FLAT) TextFormat format)
    implements Sink {
  public CsvSink {
    OutputFiles.requireTextName(path.toString());
    if (append
        && (format.overwrite() || path.toString().toLowerCase(Locale.ROOT).endsWith(".zip"))) {
      throw new IllegalArgumentException(
          "append goes with neither overwrite nor a .zip; a .gz can be added to");
    }
  }

  @Override
  public List<Effect> effects() {
    return List.of(append ? new FileEffect(path, false, true) : format.effect(path));
  }

  @Override
  public SinkWriter open(Schema input, Context context) throws IOException {
    LineEncoder encoder = new LineEncoder(format, input.names());
    byte[] start = encoder.start(header);
    Path target = context.placeholders().path(path, Map.of());
    OutputFiles.requireTextName(target.toString());
    LineFiles files = new LineFiles(context.threads());
    LineFiles.LineFile out =
        files.open(
            append
                ? context.outputs().stageAddition(target, start, encoder.lineEnd())
                : format.stage(target, context.outputs()));
    out.write(start);
    return new SinkWriter() {
      @Override
      public Batch prepare(Batch batch, Rejects rejects) {
        return batch.with(List.of(encoder.encode(batch, rejects)));
      }

      @Override
      public void write(Batch prepared, Rejects rejects) throws IOException {
        out.add(prepared.columns().get(0), 0, prepared.size());
      }

      @Override
      public void finish(Rejects rejects) throws IOException {
        files.finish();
      }

      @Override
      public void close() {
        files.close();
      }
    };
  }

  @Override
  public boolean isIndependent() {
    return true;
  }
}
