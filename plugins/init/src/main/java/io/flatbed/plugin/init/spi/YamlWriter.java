package io.flatbed.plugin.init.spi;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLGenerator;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.yaml.snakeyaml.DumperOptions;

/**
 * Writes YAML as a person would, from the top down and with comments, which Jackson cannot write.
 * Jackson spells every key and value, so any text stays text. A value is a string, number, boolean,
 * list or map.
 */
public final class YamlWriter {
  private static final YAMLMapper BLOCK = mapper(DumperOptions.FlowStyle.BLOCK);
  private static final YAMLMapper FLOW = mapper(DumperOptions.FlowStyle.FLOW);
  private static final String INDENT = "  ";

  private final List<String> lines = new ArrayList<>();

  /** Adds {@code key: value}, with a list or map on the same line. */
  public YamlWriter entry(String key, Object value) {
    boolean nested = value instanceof List || value instanceof Map;
    String text = spell(nested ? FLOW : BLOCK, Map.of(key, value));
    lines.addAll((nested ? text.substring(1, text.length() - 1) : text).lines().toList());
    return this;
  }

  /** The same, with a comment unless that is empty. */
  public YamlWriter entry(String key, Object value, String comment) {
    int first = lines.size();
    return entry(key, value).commentOn(first, comment);
  }

  /** Adds a key, and what stands below it. */
  public YamlWriter section(String key, YamlWriter content) {
    return section(key, "", content);
  }

  /** The same, with a comment unless that is empty. */
  public YamlWriter section(String key, String comment, YamlWriter content) {
    int first = lines.size();
    entry(key, 0);
    String line = lines.remove(lines.size() - 1);
    lines.add(line.substring(0, line.lastIndexOf(':') + 1));
    commentOn(first, comment);
    content.lines.forEach(inner -> lines.add(inner.isEmpty() ? inner : INDENT + inner));
    return this;
  }

  /** Adds an item of a list, which starts with an entry or a section. */
  public YamlWriter item(YamlWriter content) {
    for (int index = 0; index < content.lines.size(); index++) {
      lines.add((index == 0 ? "- " : INDENT) + content.lines.get(index));
    }
    return this;
  }

  /** Adds YAML that takes effect only once someone takes the comment signs off. */
  public YamlWriter suggestion(YamlWriter content) {
    content.lines.forEach(line -> lines.add("# " + line));
    return this;
  }

  /** Adds a line of comment. */
  public YamlWriter comment(String text) {
    lines.add("# " + oneLine(text));
    return this;
  }

  /** Adds an empty line. */
  public YamlWriter gap() {
    lines.add("");
    return this;
  }

  /** The document. */
  public String text() {
    return String.join("\n", lines) + "\n";
  }

  /** After a value of several lines, a comment would be part of it. */
  private YamlWriter commentOn(int first, String comment) {
    if (!comment.isEmpty() && first == lines.size() - 1) {
      lines.set(first, lines.get(first) + " # " + oneLine(comment));
    } else if (!comment.isEmpty()) {
      lines.add(first, "# " + oneLine(comment));
    }
    return this;
  }

  private static String oneLine(String text) {
    return text.replaceAll("[\\s\\p{Zl}\\p{Zp}]", " ").replaceAll("[\\p{Cc}\\p{Cf}\\p{Cn}]", "");
  }

  private static String spell(YAMLMapper mapper, Object value) {
    try {
      String text = mapper.writeValueAsString(value);
      return text.substring(0, text.length() - 1);
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException(e);
    }
  }

  private static YAMLMapper mapper(DumperOptions.FlowStyle style) {
    DumperOptions options = new DumperOptions();
    options.setDefaultFlowStyle(style);
    options.setSplitLines(false);
    options.setMaxSimpleKeyLength(1024);
    return new YAMLMapper(
        YAMLFactory.builder()
            .dumperOptions(options)
            .enable(YAMLGenerator.Feature.MINIMIZE_QUOTES)
            .disable(YAMLGenerator.Feature.WRITE_DOC_START_MARKER)
            .build());
  }
}
