package io.flatbed.core.config.yaml;

import io.flatbed.core.support.Failures;
import io.flatbed.engine.Place;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import org.yaml.snakeyaml.composer.ComposerException;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.reader.ReaderException;

/**
 * Puts the parser's errors into an operator's words, which never quote the file: passwords may
 * stand in it.
 */
final class YamlErrors {
  static final String TOO_DEEP =
      "is nested more than " + YamlReader.MOST_DEPTH + " deep; the limit is -Dflatbed.yaml.depth";

  private YamlErrors() {}

  /** The place is where the parser stands, for an error that names none. */
  static InvalidPipelineException explain(YAMLException error, Place place) {
    Place whole = new Place(place.file(), 0);
    if (error.getCause() instanceof CharacterCodingException) {
      return new InvalidPipelineException(
          whole, "is not UTF-8 text; save it in the encoding UTF-8");
    } else if (error.getCause() instanceof IOException unreadable) {
      return new InvalidPipelineException(whole, Failures.reason(unreadable));
    } else if (error instanceof ReaderException control) {
      return new InvalidPipelineException(
          whole,
          "holds the control character U+%04X; remove it, or save the file as UTF-8"
              .formatted(control.getCodePoint()));
    } else if (error instanceof MarkedYAMLException marked && marked.getProblemMark() != null) {
      return new InvalidPipelineException(
          new Place(place.file(), marked.getProblemMark().getLine() + 1),
          error instanceof ComposerException
              ? "a value that starts with * needs quotes, unless it is an alias of an anchor above"
              : "is not valid YAML: " + remedy(marked));
    }
    return new InvalidPipelineException(
        place,
        String.valueOf(error.getMessage()).startsWith("Nesting Depth")
            ? TOO_DEEP
            : "is not valid YAML");
  }

  private static String remedy(MarkedYAMLException error) {
    String problem = String.valueOf(error.getProblem());
    String context = String.valueOf(error.getContext());
    String began =
        error.getContextMark() == null ? "" : " on line " + (error.getContextMark().getLine() + 1);
    if (problem.contains("TAB")) {
      return "indent with spaces, not tabs";
    } else if (problem.contains("'`'")) {
      return "remove the ``` lines around it, or quote a value that starts with `";
    } else if (context.contains("flow") && problem.endsWith("{")) {
      return "inside {...} or [...], a placeholder needs quotes, as in \"${file.name}\"";
    } else if (context.contains("flow")) {
      return "the bracket opened" + began + " is not closed, or a value inside it needs quotes";
    } else if (context.contains("double-quoted")) {
      return "inside double quotes a backslash starts an escape; use single quotes, as in"
          + " 'C:\\feeds'";
    } else if (context.contains("quoted scalar")) {
      return "the quote opened" + began + " is not closed";
    } else if (problem.contains("mapping values") && followsPastedSpace(error.getProblemMark())) {
      return "a colon near it has a no-break space after it, as text copied from a web page does;"
          + " type a plain space there";
    } else if (problem.contains("mapping values")) {
      return "check the indentation, and quote any value that holds \": \"";
    } else if (context.contains("next token")
        || context.contains("alias")
        || context.contains("block scalar")) {
      return "a value that starts with *, @, %, | or > needs quotes";
    } else if (context.contains("simple key")) {
      return "the key" + began + " needs a colon and a space after it";
    }
    return "check the indentation of this line, and the quotes on the one before";
  }

  private static boolean followsPastedSpace(Mark mark) {
    return new String(mark.getBuffer(), 0, mark.getBuffer().length).contains(":\u00a0");
  }
}
