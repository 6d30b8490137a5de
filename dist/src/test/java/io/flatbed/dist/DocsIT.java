package io.flatbed.dist;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.dist.support.Feed;
import io.flatbed.dist.support.FeedTest;
import io.flatbed.dist.support.Product;
import io.flatbed.dist.support.Said;
import io.flatbed.engine.Diagnostic;
import io.flatbed.engine.Engine;
import io.flatbed.engine.Loaded;
import io.flatbed.engine.PipelineText;
import io.flatbed.engine.Settings;
import io.flatbed.testkit.Delivered;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class DocsIT extends FeedTest {
  private static final Pattern YAML_BLOCK = Pattern.compile("(?s)```yaml\n(.*?)```");
  private static final Pattern JAVA_BLOCK = Pattern.compile("(?s)```java\n(.*?)```");
  private static final Pattern FROM_OUTSIDE = Pattern.compile("\\$\\{(?:env|secret):([^}]+)}");
  private static final Pattern LINK = Pattern.compile("]\\(([^):#]+)[^):]*\\)");

  static Stream<Path> pages() {
    return Stream.concat(
            Stream.of("README.md", "CONTRIBUTING.md"),
            Feed.listing(Product.REPOSITORY.resolve("docs")).stream()
                .filter(name -> name.endsWith(".md"))
                .map("docs/"::concat))
        .map(Product.REPOSITORY::resolve);
  }

  @ParameterizedTest
  @MethodSource("pages")
  void everyPipelineShownIsValidAndEveryLinkLeadsSomewhere(Path page) throws IOException {
    String text = Files.readString(page);
    for (String yaml : YAML_BLOCK.matcher(text).results().map(block -> block.group(1)).toList()) {
      assertThat(mistakesIn("\n" + yaml)).isEmpty();
    }
    assertThat(LINK.matcher(text).results().map(link -> page.resolveSibling(link.group(1))))
        .allMatch(Files::exists);
  }

  @Test
  void theSqlServerExampleIsValid() {
    assertThat(
            load(
                    Product.HOME.resolve("examples/checklist-import/sqlserver.yaml"),
                    Map.of("WAREHOUSE_PASSWORD", "unused", "ETL_PASSWORD", "unused"))
                .feed()
                .effects())
        .hasSize(1);
  }

  @Test
  void theReferenceIsFresh() {
    assertThat(Product.REPOSITORY.resolve("docs/reference.md"))
        .as("./flatbed plugins --markdown > docs/reference.md writes it anew")
        .usingCharset(UTF_8)
        .hasContent(Product.run("plugins", "--markdown").exits(0).out());
  }

  /** A piece gets what it lacks: a project, the pipelines that it needs, sections and secrets. */
  private List<Diagnostic> mistakesIn(String yaml) {
    Map<String, String> environment =
        new HashMap<>(
            Map.of(
                "FLATBED_SECRETS",
                feed.folder.resolve("secrets").toString(),
                "FLATBED_ENV",
                "dev"));
    FROM_OUTSIDE
        .matcher(yaml)
        .results()
        .forEach(
            name -> {
              environment.put(name.group(1), "https://unused.example.com");
              feed.put("secrets/" + name.group(1), "https://unused.example.com");
            });
    boolean isProject = yaml.matches("(?s).*\n(pipelines|console):.*");
    String piece = isProject ? "\nfiles: inbox/*.csv" : yaml;
    feed.put(
        "flatbed.yaml",
        (yaml.contains("\npipelines:") ? "" : "pipelines: feeds/*.yaml") + (isProject ? yaml : ""));
    feed.put("feeds/clinics.csv", "clinic,dates,mail\noslo,day-first,a@example.com\n");
    feed.put(
        "feeds/needed.yaml",
        piece.contains("\nneeds: [orders]")
            ? "name: orders\nrun: {sql: select 1}"
            : "name: other\nrun: {sql: select 1}");
    Path pipeline =
        feed.put(
            "feeds/shown.yaml",
            String.join(
                "\n",
                piece,
                piece.contains("\nname:") ? "" : "name: shown",
                piece.matches("(?s).*\n(source|parts|run):.*") ? "" : "source: csv",
                piece.matches("(?s).*\n(sinks|parts|run):.*") ? "" : TO_FILE));
    if (isProject) {
      try (Engine engine = Product.engine().build()) {
        assertThat(engine.project(feed.folder, new Settings(environment, Map.of(), null)).console())
            .isNotNull();
      }
    }
    return load(pipeline, environment).diagnostics();
  }

  /** Reads a pipeline without connecting to the servers that it names. */
  private static Loaded load(Path file, Map<String, String> environment) {
    try (Engine engine = Product.engine().build()) {
      return engine.load(
          PipelineText.inFile(file),
          new Settings(environment, Map.of("day", "2024-01-31", "server", "db.example.com"), null));
    }
  }

  @Test
  void theProgramThatEmbedsFlatbedCompilesAndDelivers() throws IOException {
    Matcher program =
        JAVA_BLOCK.matcher(Files.readString(Product.REPOSITORY.resolve("docs/embedding.md")));
    assertThat(program.find()).isTrue();
    feed.pipeline(INBOX, "sinks: [{table: {name: t, create: true}}]");
    feed.put("inbox/a.csv", "n\n7\n");

    Said said =
        Product.await(
            new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                Product.HOME.resolve("lib/*").toString(),
                feed.put("Embed.java", program.group(1)).toString(),
                Product.HOME.toString(),
                feed.pipelineFile().toString()));

    assertThat(said.exits(0).deliveries()).extracting(Delivered::outcome).containsExactly("loaded");
    assertThat(feed.sql("select n from t")).containsExactly("7");
  }

  @Test
  void theJavadocIsShipped() {
    assertThat(Feed.listing(Product.HOME.resolve("javadoc")))
        .contains(
            "io/flatbed/api/Sink.html",
            "io/flatbed/api/store/Store.html",
            "io/flatbed/engine/Engine.html")
        .noneMatch(page -> page.startsWith("io/flatbed/core"));
  }
}
