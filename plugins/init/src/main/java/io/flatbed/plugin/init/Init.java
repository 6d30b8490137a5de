package io.flatbed.plugin.init;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.flatbed.api.Command;
import io.flatbed.api.Environment;
import io.flatbed.api.Option;
import io.flatbed.api.Source;
import io.flatbed.api.Step;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.plugin.text.spi.delimited.DelimitedText;
import io.flatbed.plugin.text.spi.delimited.Delimiter;
import io.flatbed.plugin.text.spi.rows.NotText;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Step(
    name = "init",
    doc = "Prints a commented pipeline that loads some sample files into the embedded database.")
public record Init(
    @Option(
            value = "The sample files, which are read whole and not moved.",
            form = Option.Form.INLINE)
        List<Path> sample,
    @Option("The file to write the pipeline to; it must not exist.") @Nullable Path output,
    @Option(
            value = "The samples' encoding, unless a byte order mark gives it.",
            byDefault = "UTF-8")
        Charset encoding,
    @Option("What stands between fields, where it cannot be found.") @Nullable Delimiter delimiter,
    @Option(
            "Starts a project instead: in the folder that is named in place of samples, or else in"
                + " this one.")
        boolean project)
    implements Command {

  public Init {
    if (project ? sample.size() + (output == null ? 0 : 1) > 1 : sample.isEmpty()) {
      throw new IllegalArgumentException("give sample files, or --project and at most one folder");
    }
  }

  @Override
  public void run(Environment environment, OutputStream out) throws IOException {
    if (project) {
      ProjectDraft.write(
          sample.isEmpty() ? requireNonNullElse(output, environment.folder()) : sample.get(0), out);
      return;
    }
    if (output != null && Files.exists(output)) {
      throw new PipelineException(output + " exists; remove it, or give another --output");
    }
    Survey survey = new Survey(environment);
    for (Path file : sample) {
      if (!Files.isRegularFile(file)) {
        throw new PipelineException(file + ": no such file");
      }
      try {
        boolean workbook = NotText.isWorkbook(environment.input(file));
        survey.add(
            file,
            workbook,
            workbook
                ? environment.extension(Source.class, "excel")
                : DelimitedText.withDefaults(delimiter, encoding));
      } catch (RejectedException e) {
        throw new RejectedException(
            "sample",
            file.getFileName()
                + ": "
                + e.getMessage()
                + " (init takes --encoding and --delimiter)");
      }
    }
    Path folder = output == null ? environment.folder() : requireNonNull(output.getParent());
    byte[] pipeline = new PipelineDraft(this, survey, folder).text().getBytes(UTF_8);
    if (output == null) {
      out.write(pipeline);
    } else {
      Files.createDirectories(folder);
      Files.write(output, pipeline, StandardOpenOption.CREATE_NEW);
      out.write(
          ("Wrote " + output + "; try it with flatbed preview, and then flatbed run.\n")
              .getBytes(UTF_8));
    }
  }
}
