package io.flatbed.plugin.init.spi;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.StringReader;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;

class YamlWriterTest {
  private static final String HARD = "a1 ,:#-?'\"{}[]&*!|>%@`\\\n\t\r\u0085\u2028é";

  @Test
  void itWritesAsAPersonWould() {
    YamlWriter sink = new YamlWriter().entry("table", Map.of("key", List.of("id", "a,b")));
    YamlWriter yaml =
        new YamlWriter()
            .entry("type", "decimal(18,2)", "Exact.")
            .gap()
            .section("sinks", new YamlWriter().comment("One.").item(sink));

    assertThat(yaml.text())
        .isEqualTo(
            """
            type: decimal(18,2) # Exact.

            sinks:
              # One.
              - table: {key: [id, 'a,b']}
            """);
  }

  @Test
  void anyTextReadsBackWhereverItStands() {
    Random random = new Random(1);
    for (int attempt = 0; attempt < 3_000; attempt++) {
      String text =
          random
              .ints(1 + random.nextInt(5), 0, HARD.length())
              .mapToObj(at -> HARD.substring(at, at + 1))
              .collect(joining());
      YamlWriter inner =
          new YamlWriter()
              .entry("one", text, text)
              .entry("many", List.of(text), text)
              .entry(text + "k", "v", text)
              .comment(text);
      String yaml = new YamlWriter().section(text, text, new YamlWriter().item(inner)).text();

      assertThat(plain(new Yaml().compose(new StringReader(yaml))))
          .as(yaml)
          .isEqualTo(
              Map.of(text, List.of(Map.of("one", text, "many", List.of(text), text + "k", "v"))));
    }
  }

  private static Object plain(Node node) {
    if (node instanceof MappingNode mapping) {
      return mapping.getValue().stream()
          .collect(
              Collectors.toMap(
                  pair -> plain(pair.getKeyNode()), pair -> plain(pair.getValueNode())));
    }
    return node instanceof SequenceNode list
        ? list.getValue().stream().map(YamlWriterTest::plain).toList()
        : ((ScalarNode) node).getValue();
  }
}
