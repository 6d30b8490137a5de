package io.flatbed.plugin.init.spi;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLGenerator;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import com.fasterxml.jackson.dataformat.yaml.util.StringQuotingChecker;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.DumperOptions;

/**
 * Writes YAML as a person would, from the top down and with comments, which Jackson cannot write.
 * Jackson spells every key and value, so any text stays text. A value is a string, number, boolean,
 * list or map.
 */
public final class YamlWriter {
  private static final YAMLMapper BLOCK = mapper(DumperOptions.FlowStyle.BLOCK);
  private static final YAMLMapper FLOW = mapper(DumperOptions.FlowStyle.FLOW);
  private static final Pattern BREAK = Pattern.compile("\\R");
  private static final Pattern PLAIN_LINES =
      Pattern.compile("(?!\\s)[\\t\\n\\P{C}&&[^\\p{Zl}\\p{Zp}]]++");
  private static final String INDENT = "  ";

  private final List<String> lines = new ArrayList<>();

  /** Adds {@code key: value}, with a list or map on the same line. */
  public YamlWriter entry(String key, Object value) {
    return start(key, " " + spell(value));
  }

  /** The same, with a comment unless that is empty. */
  public YamlWriter entry(String key, Object value, String comment) {

    return entry(key, value).commentOn(comment);
  }

  /** Adds a key, and what stands below it. */
  public YamlWriter section(String key, YamlWriter content) {
    return section(key, "", content);
  }

  /** The same, with a comment unless that is empty. */
  public YamlWriter section(String key, String comment, YamlWriter content) {

    start(key, "").commentOn(comment);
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

  /** Adds an item of a list, on one line. */
  public YamlWriter item(Object value) {
    lines.add("- " + spell(value));
    return this;
  }

  /** Adds text of several lines, as they are if YAML can hold them so. */
  public YamlWriter lines(String key, String text) {
    if (!PLAIN_LINES.matcher(text).matches() || text.endsWith("\n")) {
      return entry(key, text);
    }
    start(key, " |-");
    text.lines().forEach(line -> lines.add(INDENT + line));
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

  /** Adds a key, which takes two lines if it is long or odd, and what follows its colon. */
  private YamlWriter start(String key, String rest) {
    String entry = write(BLOCK, Map.of(key, 0));
    lines.addAll((entry.substring(0, entry.lastIndexOf(':') + 1) + rest).lines().toList());
    return this;
  }

  private YamlWriter commentOn(String comment) {
    if (!comment.isEmpty()) {
      lines.add(lines.remove(lines.size() - 1) + " # " + oneLine(comment));
    }
    return this;
  }

  /** Inside brackets, a text with line breaks is written on one line. */
  private static String spell(Object value) {
    if (value instanceof String text && !BREAK.matcher(text).find()) {
      String entry = write(BLOCK, Map.of("k", text));
      return entry.substring("k: ".length());
    }
    String list = write(FLOW, List.of(value));
    return list.substring(1, list.length() - 1);
  }

  private static String oneLine(String text) {
    return text.replaceAll("[\\s\\p{Zl}\\p{Zp}]", " ").replaceAll("[\\p{Cc}\\p{Cf}\\p{Cn}]", "");
  }

  private static String write(YAMLMapper mapper, Object value) {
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
            .stringQuotingChecker(new SignsAlone())
            .enable(YAMLGenerator.Feature.MINIMIZE_QUOTES)
            .disable(YAMLGenerator.Feature.WRITE_DOC_START_MARKER)
            .build());
  }

  /**
   * Flatbed reads every value as it was typed, so quotes stand only where YAML needs them, and
   * around mere signs.
   */
  @SuppressWarnings("serial") // Never serialized.
  private static final class SignsAlone extends StringQuotingChecker {
    @Override
    public boolean needToQuoteName(String name) {
      return needToQuoteValue(name);
    }

    @Override
    public boolean needToQuoteValue(String value) {
      return value.codePoints().noneMatch(Character::isLetterOrDigit)
          || BREAK.matcher(value).find();
    }
  }
}
