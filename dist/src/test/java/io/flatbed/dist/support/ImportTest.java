package io.flatbed.dist.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A test that imports packages into a project, and runs that. */
public abstract class ImportTest extends FeedTest {
  protected Path project() {
    return feed.folder.resolve("project");
  }

  protected Said importing(String... arguments) {
    return Product.run(
        Map.of(),
        Stream.concat(
                Stream.of(
                    "import",
                    feed.folder.resolve("ssis").toString(),
                    "--output",
                    project().toString()),
                Stream.of(arguments))
            .toList());
  }

  /** Imports a package that is to be complete, and to pass check. */
  protected void trial(Dtsx dtsx) {
    feed.put("ssis/Sales.dtsx", dtsx.text());
    assertThat(importing("--trial", "--json").out()).contains("\"result\":\"complete\"");
    Product.run("check", project().toString()).exits(0);
  }

  /** Imports one that is not, and gives what is left. */
  protected String left(Dtsx dtsx) {
    feed.put("ssis/Sales.dtsx", dtsx.text());
    String line = importing("--trial", "--json").exits(1).out();
    assertThat(line).contains("\"result\":\"partial\"");
    return line;
  }

  protected void arrives(String name, String content) {
    feed.put("project/inbox/" + name, content.getBytes(Charset.forName("windows-1252")));
  }

  protected Said run(int exitCode) {
    return Product.run("run", project().toString()).exits(exitCode);
  }

  protected List<String> sql(String statements) {
    return Product.run("sql", project().toString(), statements)
        .exits(0)
        .out()
        .lines()
        .skip(1)
        .toList();
  }

  protected String yaml() {
    return feed.text("project/feeds/Sales.yaml");
  }
}
