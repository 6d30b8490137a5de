package io.flatbed.dist;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.dist.support.Feed;
import io.flatbed.dist.support.FeedTest;
import io.flatbed.dist.support.Product;
import io.flatbed.engine.Engine;
import io.flatbed.engine.Loaded;
import io.flatbed.engine.PipelineText;
import io.flatbed.engine.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class DocsIT extends FeedTest {
  private static final Pattern YAML_BLOCK = Pattern.compile("(?s)```yaml\n(.*?)```");
  private static final Pattern LINK = Pattern.compile("]\\(([^):#]+)[^):]*\\)");

  static Stream<Path> pages() {
    return Stream.concat(
            Stream.of("README.md", "CONTRIBUTING.md"),
            Feed.listing(Product.REPOSITORY.resolve("docs")).stream().map("docs/"::concat))
        .map(Product.REPOSITORY::resolve);
  }

  @ParameterizedTest
  @MethodSource("pages")
  void everyPipelineShownIsValidAndEveryLinkLeadsSomewhere(Path page) throws IOException {
    String text = Files.readString(page);
    for (String yaml : YAML_BLOCK.matcher(text).results().map(block -> block.group(1)).toList()) {
      // A piece of a pipeline gets the sections that it lacks.
      feed.pipeline(
          yaml,
          ("\n" + yaml).contains("\nsource:") ? "" : "source: csv",
          ("\n" + yaml).contains("\nsinks:") ? "" : TO_FILE);
      assertThat(load(feed.pipelineFile()).diagnostics()).isEmpty();
    }
    assertThat(LINK.matcher(text).results().map(link -> page.resolveSibling(link.group(1))))
        .allMatch(Files::exists);
  }

  @Test
  void theSqlServerExampleIsValid() {
    assertThat(
            load(Product.HOME.resolve("examples/checklist-import/sqlserver.yaml")).feed().effects())
        .hasSize(1);
  }

  @Test
  void theReferenceIsFresh() {
    assertThat(Product.REPOSITORY.resolve("docs/reference.md"))
        .as("./flatbed plugins --markdown > docs/reference.md writes it anew")
        .usingCharset(UTF_8)
        .hasContent(Product.run("plugins", "--markdown").exits(0).out());
  }

  /** Reads a pipeline without connecting to the servers that it names. */
  private static Loaded load(Path file) {
    try (Engine engine = Product.engine().build()) {
      return engine.load(
          PipelineText.inFile(file),
          new Settings(
              Map.of("WAREHOUSE_PASSWORD", "unused", "ETL_PASSWORD", "unused"),
              Map.of("day", "2024-01-31", "server", "db.example.com"),
              null));
    }
  }
}
