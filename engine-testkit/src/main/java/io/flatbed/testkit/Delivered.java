package io.flatbed.testkit;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.List;
import java.util.stream.Stream;

/** One line of {@code --json}. */
public record Delivered(JsonNode json) {
  private static final ObjectMapper MAPPER = new ObjectMapper();

  /** Reads such a line. */
  public static Delivered parse(String line) {
    try {
      return new Delivered(MAPPER.readTree(line));
    } catch (JsonProcessingException e) {
      throw new AssertionError("not JSON: " + line, e);
    }
  }

  public String id() {
    return json.get("delivery").asText();
  }

  public String outcome() {
    return json.get("outcome").asText();
  }

  /** Records read, loaded, rejected and filtered. */
  public List<Integer> counts() {
    return Stream.of("read", "loaded", "rejected", "filtered")
        .map(name -> json.get(name).asInt())
        .toList();
  }

  /** Each problem as {@code input line column code}, leaving out what it lacks. */
  public List<String> problems() {
    return json.get("problems")
        .valueStream()
        .map(
            problem ->
                Stream.of("input", "line", "column", "code")
                    .filter(problem::hasNonNull)
                    .map(name -> problem.get(name).asText())
                    .collect(joining(" ")))
        .toList();
  }

  public String messages() {
    return String.join("\n", json.get("problems").findValuesAsText("message"));
  }

  /** Each table as {@code name inserted updated deleted existing}. */
  public List<String> tables() {
    return json.get("tables")
        .valueStream()
        .map(table -> table.valueStream().map(JsonNode::asText).collect(joining(" ")))
        .toList();
  }

  /** The texts of a list, such as {@code /drift/missing}. */
  public List<String> texts(String pointer) {
    return json.at(pointer).valueStream().map(JsonNode::asText).toList();
  }
}
