package io.flatbed.plugin.csv;

import static java.util.Objects.requireNonNullElse;

import io.flatbed.api.Option;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** The options that every file sink has. */
public record TextFormat(
    @Option(value = "What stands between fields.", byDefault = ",") Delimiter delimiter,
    @Option(
            value = "The character around a field that needs one, or \"\" for none.",
            byDefault = "\"")
        Mark quote,
    @Option("The encoding; by default UTF-8.") @Nullable Charset encoding,
    @Option("Whether the file starts with a byte order mark, as Excel wants.") boolean bom,
    @Option(value = "The line end.", byDefault = "lf") Newline newline,
    @Option("Whether a different file at the path may be replaced.") boolean overwrite) {

  /** Comma-separated UTF-8. */
  public static final TextFormat PLAIN =
      new TextFormat(new Delimiter(","), new Mark("\""), null, false, Newline.LF, false);

  /** The ways to end a line. */
  public enum Newline {
    LF("\n"),
    CRLF("\r\n");

    private final String text;

    Newline(String text) {
      this.text = text;
    }

    public String text() {
      return text;
    }
  }

  public TextFormat {
    if (encoding != null && !encoding.canEncode()) {
      throw new IllegalArgumentException("the encoding " + encoding + " can only be read");
    }
    if (bom && encoding != null && !encoding.name().startsWith("UTF")) {
      throw new IllegalArgumentException("the encoding " + encoding + " has no byte order mark");
    }
  }

  /** The encoder for this format, where the encoding if none is given is this one. */
  public Transcoder transcoder(Charset byDefault) {
    return new Transcoder(requireNonNullElse(encoding, byDefault), bom);
  }
}
