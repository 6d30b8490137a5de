package io.flatbed.plugin.text.spi.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.flatbed.api.Layout;
import io.flatbed.api.Option;
import io.flatbed.api.commit.FileEffect;
import io.flatbed.api.commit.OutputFiles;
import io.flatbed.api.option.Template;
import io.flatbed.plugin.text.spi.delimited.Delimiter;
import io.flatbed.plugin.text.spi.delimited.Mark;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The options that every file sink has. Those left out are null, so that a sink can tell. */
public record TextFormat(
    @Option("What stands between fields; by default a comma.") @Nullable Delimiter delimiter,
    @Option("The character around a field that needs one, or \"\" for none; by default \".")
        @Nullable Mark quote,
    @Option("Whether every field stands in quotes.") boolean quoteAll,
    @Option("The encoding; by default UTF-8.") @Nullable Charset encoding,
    @Option("Whether the file starts with a byte order mark, as Excel wants.") boolean bom,
    @Option("The line end; by default lf.") @Nullable Newline newline,
    @Option("Whether a different file at the path may be replaced.") boolean overwrite) {

  /** Comma-separated UTF-8. */
  public static final TextFormat PLAIN =
      new TextFormat(null, null, false, null, false, null, false);

  /** The ways to end a line. */
  public enum Newline {
    LF,
    CRLF
  }

  public TextFormat {
    if (encoding != null && !encoding.canEncode()) {
      throw new IllegalArgumentException("the encoding " + encoding + " can only be read");
    }
    if (quoteAll
        && ((quote != null && quote.text().isEmpty())
            || (delimiter != null && delimiter.text().isEmpty()))) {
      throw new IllegalArgumentException("quote-all needs a quote and a delimiter");
    }
    if (bom && encoding != null && !encoding.name().startsWith("UTF")) {
      throw new IllegalArgumentException("the encoding " + encoding + " has no byte order mark");
    }
  }

  /** Whether the pipeline says nothing of how a line is put together. */
  public boolean leavesLinesAlone() {
    return delimiter == null && quote == null && !quoteAll && newline == null;
  }

  /** The encoder for this format, which unless it gives an encoding keeps that of a source. */
  public Transcoder transcoder(Layout source) {
    return encoding == null
        ? new Transcoder(source.encoding(), bom || source.marked())
        : transcoder();
  }

  Transcoder transcoder() {
    return new Transcoder(requireNonNullElse(encoding, UTF_8), bom);
  }

  String delimiterText() {
    return delimiter == null ? "," : delimiter.text();
  }

  /** Empty where fields cannot be quoted, as in a file without delimiters. */
  String quoteText() {
    return delimiterText().isEmpty() ? "" : quote == null ? "\"" : quote.text();
  }

  String newlineText() {
    return newline == Newline.CRLF ? "\r\n" : "\n";
  }

  /** What a sink of this format declares for its path. */
  public FileEffect effect(Template path) {
    return new FileEffect(path, overwrite);
  }

  /** Makes the hidden file that will become one of this format. */
  public Path stage(Path target, OutputFiles outputs) throws IOException {
    OutputFiles.requireTextName(target.toString());
    return outputs.stage(target, overwrite);
  }
}
