package io.flatbed.core.config.yaml;

import io.flatbed.core.support.Failures;
import io.flatbed.engine.Place;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.reader.UnicodeReader;
import org.yaml.snakeyaml.resolver.Resolver;

/**
 * Reads one YAML document within the limits, with its aliases, merges and includes spelled out. It
 * throws {@link InvalidPipelineException}.
 */
public final class YamlReader {
  static final int MOST_DEPTH = Integer.getInteger("flatbed.yaml.depth", 64);
  private static final int MOST_BYTES = Integer.getInteger("flatbed.yaml.bytes", 3 << 20);
  private static final String MERGE = "<<";
  private static final Pattern PASTED_SPACE = Pattern.compile("[\\w-]+:\u00a0|-?\u00a0+[\\w-]");

  /** Every value stays as it was typed, so none need be matched against YAML's types. */
  private static final Resolver NO_TYPES =
      new Resolver() {
        @Override
        protected void addImplicitResolvers() {}
      };

  private static final String INCLUDE = "!include";

  /** A document with all that it includes. */
  private static final class Whole {
    final ReadFiles files;
    final Set<Path> open = new HashSet<>();
    long nodes;
    long bytes;

    Whole(ReadFiles files) {
      this.files = files;
    }
  }

  private final Path path;
  private final String file;
  private final Whole whole;

  private YamlReader(Path path, Whole whole) {
    this.path = path;
    this.whole = whole;
    file = path.toString();
  }

  /** Reads a file. */
  public static Node read(Path file, ReadFiles files) {
    try {
      return new YamlReader(files.note(file), new Whole(files)).document(0);
    } catch (IOException e) {
      throw new InvalidPipelineException(new Place(file.toString(), 0), Failures.reason(e));
    }
  }

  /** Reads a text, as if it stood in a file. */
  public static Node read(String text, Path file, ReadFiles files) {
    return new YamlReader(file, new Whole(files))
        .document(new StringReader(text), text.length(), 0);
  }

  private Node document(int depth) throws IOException {
    try (Reader text = new UnicodeReader(Files.newInputStream(path))) {
      return document(text, Files.size(path), depth);
    }
  }

  private Node include(org.yaml.snakeyaml.nodes.Node tagged, int depth) {
    Place place = placeOf(tagged);
    if (!(tagged instanceof ScalarNode name) || name.getValue().isBlank()) {
      throw new InvalidPipelineException(place, INCLUDE + " takes the name of one file");
    }
    try {
      Path included = whole.files.note(path.resolveSibling(name.getValue()).normalize());
      Path real = included.toRealPath();
      if (!Files.isRegularFile(real)) {
        throw new IOException("not a file");
      } else if (!whole.open.add(real)) {
        throw new InvalidPipelineException(
            place, name.getValue() + " would include itself; take one " + INCLUDE + " out");
      }
      Node node = new YamlReader(included, whole).document(depth + 1);
      whole.open.remove(real);
      return node;
    } catch (IOException e) {
      throw new InvalidPipelineException(
          place,
          "cannot include "
              + name.getValue()
              + ": "
              + Failures.reason(e)
              + "; its path starts at this file's folder");
    } catch (InvalidPathException e) {
      throw new InvalidPipelineException(place, INCLUDE + " takes the name of one file");
    }
  }

  private Node document(Reader text, long size, int depth) {
    // Opening a file costs more than its few bytes.
    whole.bytes += depth == 0 ? size : Math.max(size, 1024);
    if (whole.bytes > MOST_BYTES) {
      throw new InvalidPipelineException(
          new Place(file, 0),
          (depth == 0 ? "is larger than " : "makes what includes it larger than ")
              + MOST_BYTES
              + " bytes; is it a pipeline? The limit is -Dflatbed.yaml.bytes");
    }
    LoaderOptions options = new LoaderOptions();
    options.setCodePointLimit(MOST_BYTES);
    options.setNestingDepthLimit(MOST_DEPTH + 1);
    // Aliases count by what they expand to, and a tag never makes an object here.
    options.setMaxAliasesForCollections(Integer.MAX_VALUE);
    options.setTagInspector(tag -> true);
    StreamReader characters = new StreamReader(text);
    try {
      Composer documents = new Composer(new ParserImpl(characters, options), NO_TYPES, options);
      Node root =
          documents.checkNode()
              ? node(documents.getNode(), depth)
              : new Node.Empty(new Place(file, 0));
      while (documents.checkNode()) {
        Node further = node(documents.getNode(), 0);
        if (!(further instanceof Node.Empty)) {
          throw new InvalidPipelineException(
              further.place(), "a second document follows ---; a file holds one pipeline");
        }
      }
      return root;
    } catch (YAMLException e) {
      throw YamlErrors.explain(e, new Place(file, characters.getLine() + 1));
    }
  }

  private Node node(org.yaml.snakeyaml.nodes.Node parsed, int depth) {
    Place place = placeOf(parsed);
    if (++whole.nodes > MOST_BYTES / 4) {
      throw new InvalidPipelineException(
          place,
          "has too many values once its aliases are expanded; the limit is -Dflatbed.yaml.bytes");
    } else if (depth > MOST_DEPTH) {
      throw new InvalidPipelineException(place, YamlErrors.TOO_DEEP);
    } else if (parsed.getTag().getValue().equals(INCLUDE)) {
      return include(parsed, depth);
    } else if (parsed instanceof MappingNode mapping) {
      return mapping(mapping, depth);
    } else if (parsed instanceof SequenceNode sequence) {
      return new Node.Sequence(
          place, sequence.getValue().stream().map(item -> node(item, depth + 1)).toList());
    }
    ScalarNode scalar = (ScalarNode) parsed;
    return scalar.isPlain() && scalar.getValue().isEmpty()
        ? new Node.Empty(place)
        : new Node.Scalar(place, text(scalar));
  }

  private Node mapping(MappingNode parsed, int depth) {
    Map<String, Node.Entry> entries = new LinkedHashMap<>();
    for (NodeTuple pair : parsed.getValue()) {
      Place place = placeOf(pair.getKeyNode());
      if (!(pair.getKeyNode() instanceof ScalarNode name)) {
        throw new InvalidPipelineException(
            place,
            "is not valid YAML: a value that starts with { or [ needs quotes, and a key must be"
                + " plain text");
      }
      String key = text(name);
      Node.Entry earlier =
          entries.put(key, new Node.Entry(place, key, node(pair.getValueNode(), depth + 1)));
      if (earlier != null) {
        throw new InvalidPipelineException(
            place, key + " already stands on line " + earlier.place().line() + "; keep one");
      }
    }
    return new Node.Mapping(placeOf(parsed), merged(entries));
  }

  private static List<Node.Entry> merged(Map<String, Node.Entry> own) {
    Node.Entry merge = own.get(MERGE);
    if (merge == null || !(merge.value() instanceof Node.Mapping base)) {
      return List.copyOf(own.values());
    }
    Map<String, Node.Entry> all = new LinkedHashMap<>();
    base.entries().forEach(entry -> all.put(entry.key(), entry));
    all.putAll(own);
    all.remove(MERGE);
    return List.copyOf(all.values());
  }

  /** YAML takes a no-break space for a letter, and then objects to something else. */
  private String text(ScalarNode scalar) {
    if (PASTED_SPACE.matcher(scalar.getValue()).lookingAt()) {
      throw new InvalidPipelineException(
          placeOf(scalar),
          "has a no-break space, as text copied from a web page does; type a plain space there");
    }
    return scalar.getValue();
  }

  private Place placeOf(org.yaml.snakeyaml.nodes.Node parsed) {
    return new Place(file, parsed.getStartMark().getLine() + 1);
  }
}
