package io.flatbed.dist;

import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.dist.support.FeedTest;
import io.flatbed.dist.support.PluginJar;
import io.flatbed.dist.support.Product;
import io.flatbed.dist.support.Said;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PluginsIT extends FeedTest {
  private static final String STAMP =
      """
      @Step(name = "%s", doc = "Adds the version of its library.") record Stamp() implements Transform {
        public Stage bind(Schema input, Context context) {
          Schema output = input.with("%<s", Type.TEXT, false);
          return Stage.stateless(output, (batch, rejects) -> batch.with(output.column("%<s"), Cells.repeat(Library.version(), batch.size())));
        }
      }
      class Library { static String version() { return "%s"; } }\
      """;

  private static PluginJar stamp(String name) throws IOException {
    return new PluginJar(name).code(STAMP.formatted(name, name + "'s own"));
  }

  /** The plugin is named, and a pipeline that does not need it runs all the same. */
  private void assertNamed(String remedy) {
    feed.pipeline(INBOX, TO_FILE);
    feed.put("inbox/a.csv", "a\n1\n");
    assertThat(feed.cli("run").exits(0).err()).contains("vendor.jar", remedy);
  }

  @Test
  void aCorruptJar() {
    feed.put("plugins/vendor.jar", "not a jar");
    assertNamed("copy it again");
    assertThat(feed.mistakes(INBOX, "steps: [luhn]", TO_FILE))
        .contains("a plugin that could not be loaded");
  }

  @Test
  void aMissingDependency() throws IOException {
    stamp("one")
        .attribute("Plugin-Dependencies", "database, nowhere")
        .installIn(feed, "vendor.jar");
    assertNamed("it needs the plugin nowhere; install");
  }

  @ParameterizedTest
  @ValueSource(strings = {">=9.0.0", "9.0.0", "soon"})
  void aWrongApiVersion(String requires) throws IOException {
    stamp("one").attribute("Plugin-Requires", requires).installIn(feed, "vendor.jar");
    assertNamed(
        requires.equals("soon") ? "write versions like" : "get a build of it for this version");
  }

  @Test
  void aBundledCopyOfTheApi() throws IOException {
    PluginJar jar = stamp("one");
    try (JarFile api = new JarFile(Product.HOME.resolve("lib/engine-api.jar").toFile())) {
      for (JarEntry entry :
          api.stream().filter(entry -> entry.getName().endsWith(".class")).toList()) {
        jar.entries().put(entry.getName(), api.getInputStream(entry).readAllBytes());
      }
    }
    jar.installIn(feed, "vendor.jar");
    assertNamed("the scope provided");
    feed.pipeline(INBOX, "steps: [one]", TO_FILE);
    assertThat(feed.loads("a\n2\n").outcome()).isEqualTo("loaded");
  }

  @Test
  void aMissingExtensionIndex() throws IOException {
    PluginJar jar = stamp("one");
    jar.entries().remove("META-INF/extensions.idx");
    jar.installIn(feed, "vendor.jar");
    assertNamed("annotation processor");
  }

  @Test
  void aClassForANewerJava() throws IOException {
    PluginJar jar = stamp("one");
    jar.entries().get("vendor/Stamp.class")[7] = 120;
    jar.installIn(feed, "vendor.jar");
    assertNamed("--release 17");
  }

  @Test
  void twoStepsOfOneName() throws IOException {
    stamp("one").installIn(feed, "first.jar");
    stamp("one").attribute("Plugin-Id", "other").installIn(feed, "second.jar");
    assertThat(feed.mistakes(INBOX, "steps: [one]", TO_FILE))
        .contains("feed.yaml:3", "first.jar", "second.jar", "remove one");
  }

  @Test
  void aStepWithTheNameOfOneInAClosedPlugin() throws IOException {
    stamp("unpivot").attribute("Plugin-Id", "other").installIn(feed, "vendor.jar");
    assertThat(feed.mistakes(INBOX, "steps: [unpivot]", TO_FILE))
        .contains("vendor.jar", "remove one");
  }

  @Test
  void aPluginThatListsItsStepsIsOpenedOnlyForThem() {
    feed.put("plugins/hollow/plugin.properties", "plugin.id=hollow\nplugin.version=1.0.0");
    feed.put("plugins/hollow/steps.idx", "one\ntwo\n");
    feed.put("plugins/hollow/classes/META-INF/extensions.idx", "vendor.Missing");
    feed.pipeline(INBOX, TO_FILE);
    feed.put("inbox/a.csv", "a\n1\n");
    assertThat(feed.cli("run").exits(0).err()).isEmpty();
    assertThat(feed.mistakes(INBOX, "steps: [two]", TO_FILE))
        .contains("hollow is not used: it lacks a class");
  }

  @Test
  void aStepThatItsPluginFailsToListIsStillFound() throws IOException {
    feed.put("plugins/stamps/plugin.properties", "plugin.id=stamps\nplugin.version=1.0.0");
    feed.put("plugins/stamps/steps.idx", "two\n");
    stamp("one").installIn(feed, "stamps/lib/stamps.jar");
    feed.pipeline(INBOX, "steps: [one]", TO_FILE);
    feed.put("inbox/a.csv", "a\n1\n");
    assertThat(feed.cli("run").exits(0).err()).contains("offers one, which its steps.idx lacks");
  }

  @Test
  void twoVersionsOfOneLibraryBothWork() throws IOException {
    stamp("one").installIn(feed, "first.jar");
    stamp("two").installIn(feed, "second.jar");
    feed.pipeline(INBOX, "steps: [one, two]", TO_FILE);
    feed.loads("a\n1\n");
    assertThat(feed.text("out/a.csv")).isEqualTo("a,one,two\n1,one's own,two's own\n");
  }

  @Test
  void theVendorExampleBuildsAloneAndRunsFromOneJar() throws IOException {
    PathUtils.copyDirectory(Product.HOME.resolve("examples/vendor-plugin"), feed.folder);
    Said built =
        Product.await(
            new ProcessBuilder(
                    Path.of(System.getProperty("maven.home"), "bin", "mvn").toString(),
                    "--batch-mode",
                    "--quiet",
                    "-Dmaven.repo.local=" + System.getProperty("localRepository"),
                    "-Dflatbed.home=" + Product.HOME,
                    "package")
                .directory(feed.folder.toFile()));
    assertThat(built.exitCode()).as(built.all()).isZero();
    feed.put("plugins/example-cards.jar", feed.bytes("target/example-cards.jar"));
    assertThat(feed.run(0).get(0).problems()).containsExactly("5 card check-digit");
    assertThat(feed.text("out/payments.csv"))
        .isEqualTo("order,card,amount\n1,4111111111111111,12.50\n3,,20.00\n");
    assertThat(
            Product.run("plugins", "luhn", "--pipeline", feed.pipelineFile().toString())
                .exits(0)
                .out())
        .contains("The column to check.");
  }

  @Test
  void aJarThatWasBuiltForTheFirstReleaseLoadsUnchanged() throws IOException {
    PathUtils.copyDirectory(Product.HOME.resolve("examples/vendor-plugin"), feed.folder);
    feed.put(
        "plugins/example-cards.jar",
        Files.readAllBytes(Product.REPOSITORY.resolve("released/0.1.0/example-cards.jar")));

    Said said = feed.cli("run", "--json").exits(0);

    assertThat(said.err()).isEmpty();
    assertThat(said.deliveries().get(0).problems()).containsExactly("5 card check-digit");
    assertThat(feed.text("out/payments.csv")).hasLineCount(3);
  }
}
