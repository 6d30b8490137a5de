package io.flatbed.core.config.yaml;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLParser;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.core.support.Failures;
import io.flatbed.engine.Place;
import java.io.IOException;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.reader.ReaderException;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** Reads one YAML file. Its messages never quote the file, in which passwords may stand. */
public final class YamlReader {
  private static final int MOST_BYTES = Integer.getInteger("flatbed.yaml.bytes", 3 << 20);
  private static final int MOST_DEPTH = Integer.getInteger("flatbed.yaml.depth", 64);

  private static final String MERGE = "<<";
  private static final Pattern PASTED_SPACE = Pattern.compile("[\\w-]+:\u00a0|-?\u00a0+[\\w-]");

  private final String file;
  private final YAMLParser parser;
  private final Map<String, Anchored> anchors = new HashMap<>();
  private long nodes;

  /** A value that aliases repeat, and how many nodes each of them stands for. */
  private record Anchored(Node node, long size) {}

  private YamlReader(String file, YAMLParser parser) {
    this.file = file;
    this.parser = parser;
  }

  /**
   * Reads the file's one document.
   *
   * @param shown the file's name in messages
   */
  public static Node read(Path path, String shown) {
    try (Reader text = new UnicodeReader(Files.newInputStream(path));
        YAMLParser parser = factory().createParser(text)) {
      if (Files.size(path) > MOST_BYTES) {
        throw new PipelineException(
            shown
                + ": is larger than "
                + MOST_BYTES
                + " bytes; is it a pipeline? The limit is -Dflatbed.yaml.bytes");
      }
      return new YamlReader(shown, parser).document();
    } catch (JsonProcessingException e) {
      throw new PipelineException(explain(e, shown));
    } catch (IOException e) {
      throw new PipelineException(shown + ": " + Failures.reason(e));
    }
  }

  private static YAMLFactory factory() {
    LoaderOptions options = new LoaderOptions();
    options.setCodePointLimit(MOST_BYTES);
    return new AnchorAware(
        YAMLFactory.builder()
            .loaderOptions(options)
            .enable(YAMLParser.Feature.EMPTY_STRING_AS_NULL));
  }

  private Node document() throws IOException {
    if (parser.nextToken() == null) {
      return new Node.Empty(new Place(file, 0));
    }
    Node root = node(0);
    if (parser.nextToken() != null && !(node(0) instanceof Node.Empty)) {
      throw new PipelineException(
          place() + ": a second document follows ---; a file holds one pipeline");
    }
    return root;
  }

  /** Jackson leaves aliases to its caller; its own expansion drops those inside an anchor. */
  private Node node(int depth) throws IOException {
    if (parser.isCurrentAlias()) {
      Anchored anchored = anchors.get(parser.getText());
      if (anchored == null) {
        throw new PipelineException(
            place()
                + ": a value that starts with * needs quotes, unless it is an alias of an anchor"
                + " above");
      }
      count(anchored.size());
      return anchored.node();
    }
    String anchor = parser.getObjectId();
    long before = nodes;
    Node node = written(depth);
    if (anchor != null) {
      anchors.put(anchor, new Anchored(node, nodes - before));
    }
    return node;
  }

  private void count(long more) {
    nodes += more;
    if (nodes > MOST_BYTES / 4) {
      throw new PipelineException(
          place()
              + ": has too many values once its aliases are expanded; the limit is"
              + " -Dflatbed.yaml.bytes");
    }
  }

  private Node written(int depth) throws IOException {
    Place place = place();
    count(1);
    if (depth > MOST_DEPTH) {
      throw new PipelineException(
          place
              + ": is nested more than "
              + MOST_DEPTH
              + " deep; the limit is -Dflatbed.yaml.depth");
    }

    if (parser.currentToken() == JsonToken.START_OBJECT) {
      return mapping(place, depth);
    }
    if (parser.currentToken() == JsonToken.START_ARRAY) {
      List<Node> items = new ArrayList<>();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        items.add(node(depth + 1));
      }
      return new Node.Sequence(place, items);
    }
    String text = checked(parser.getText());
    return parser.currentToken() == JsonToken.VALUE_NULL && text.isEmpty()
        ? new Node.Empty(place)
        : new Node.Scalar(place, text);
  }

  private Node mapping(Place place, int depth) throws IOException {
    Map<String, Node.Entry> entries = new LinkedHashMap<>();
    while (parser.nextToken() == JsonToken.FIELD_NAME) {
      Place at = place();
      String key = checked(parser.currentName());
      parser.nextToken();
      Node.Entry earlier = entries.put(key, new Node.Entry(at, key, node(depth + 1)));
      if (earlier != null) {
        throw new PipelineException(
            at + ": " + key + " already stands on line " + earlier.place().line() + "; keep one");
      }
    }
    Node.Entry merged = entries.get(MERGE);
    if (merged != null && merged.value() instanceof Node.Mapping base) {
      Map<String, Node.Entry> own = new LinkedHashMap<>(entries);
      entries.clear();
      base.entries().forEach(entry -> entries.put(entry.key(), entry));
      entries.putAll(own);
      entries.remove(MERGE);
    }
    return new Node.Mapping(place, List.copyOf(entries.values()));
  }

  /** YAML takes a no-break space for a letter, and then objects to something else. */
  private String checked(String text) {
    if (PASTED_SPACE.matcher(text).lookingAt()) {
      throw new PipelineException(
          place()
              + ": has a no-break space, as text copied from a web page does; type a plain space"
              + " there");
    }
    return text;
  }

  private Place place() {
    return new Place(file, parser.currentTokenLocation().getLineNr());
  }

  private static String explain(JsonProcessingException error, String file) {
    for (Throwable cause = error; cause != null; cause = cause.getCause()) {
      if (cause instanceof CharacterCodingException) {
        return file + ": is not UTF-8 text; save it in the encoding UTF-8";
      }
      if (cause instanceof ReaderException control) {
        return "%s: holds the control character U+%04X; remove it, or save the file as UTF-8"
            .formatted(file, control.getCodePoint());
      }
      if (cause instanceof MarkedYAMLException marked && marked.getProblemMark() != null) {
        return new Place(file, marked.getProblemMark().getLine() + 1)
            + ": is not valid YAML: "
            + remedy(marked);
      }
    }
    int line = error.getLocation() == null ? 0 : error.getLocation().getLineNr();
    return new Place(file, line)
        + ": is not valid YAML: a value that starts with { or [ needs quotes, and a key must be"
        + " plain text";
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
}
