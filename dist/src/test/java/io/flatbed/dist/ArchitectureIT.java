package io.flatbed.dist;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.flatbed.core.plugin.Installation;
import io.flatbed.core.plugin.InstalledStep;
import io.flatbed.core.plugin.Version;
import io.flatbed.dist.support.Product;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The module arrows, checked on the jars that are shipped. */
class ArchitectureIT {
  private static JavaClasses shipped;

  @BeforeAll
  static void importJars() throws IOException {
    List<URL> jars = new ArrayList<>();
    try (Stream<Path> files = Files.walk(Product.HOME)) {
      for (Path file : files.filter(ArchitectureIT::isOurs).toList()) {
        jars.add(URI.create("jar:" + file.toUri() + "!/").toURL());
      }
    }
    shipped = new ClassFileImporter().importUrls(jars);
  }

  private static boolean isOurs(Path file) {
    String name = file.getFileName().toString();
    return name.matches("(engine-.*|launcher)\\.jar")
        || name.endsWith("-" + Version.CURRENT + ".jar");
  }

  @Test
  void theApiDependsOnPf4jAlone() {
    classes()
        .that()
        .resideInAPackage("io.flatbed.api..")
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage("io.flatbed.api..", "java..", "org.pf4j", "org.jspecify..")
        .check(shipped);
  }

  @Test
  void coreKnowsNoLauncherPluginOrDatabase() {
    noClasses()
        .that()
        .resideInAPackage("io.flatbed.core..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("io.flatbed.launcher..", "io.flatbed.plugin..", "java.sql..")
        .check(shipped);
  }

  @Test
  void theLauncherKnowsNoPlugin() {
    noClasses()
        .that()
        .resideInAPackage("io.flatbed.launcher..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("io.flatbed.plugin..")
        .check(shipped);
  }

  @Test
  void pluginsSeeOnlyTheApi() {
    noClasses()
        .that()
        .resideInAPackage("io.flatbed.plugin..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "io.flatbed.core..",
            "io.flatbed.launcher..",
            "com.google.inject..",
            "com.google.common..")
        .check(shipped);
  }

  @Test
  void neitherPluginsNorTheLegsOfCoreFormACycle() {
    slices().matching("io.flatbed.plugin.(*)..").should().beFreeOfCycles().check(shipped);
    slices().matching("io.flatbed.core.(*)..").should().beFreeOfCycles().check(shipped);
  }

  @Test
  void eachPluginHasAClassLoaderOfItsOwn() {
    List<InstalledStep> steps =
        new Installation(List.of(Product.PLUGINS), List.of()).plugins().steps();
    assertThat(steps.stream().map(installed -> installed.type().getClassLoader()).distinct())
        .doesNotContain(getClass().getClassLoader())
        .hasSameSizeAs(Product.HOME.resolve("plugins").toFile().list());
  }

  @Test
  void eachPluginListsAllItsSteps() throws IOException {
    for (InstalledStep installed :
        new Installation(List.of(Product.PLUGINS), List.of()).plugins().steps()) {
      assertThat(Files.readAllLines(installed.plugin().path().resolve("steps.idx")))
          .contains(installed.name());
    }
  }
}
