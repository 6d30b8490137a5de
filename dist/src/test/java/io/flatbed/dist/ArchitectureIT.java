package io.flatbed.dist;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.flatbed.core.plugin.Installation;
import io.flatbed.core.plugin.InstalledStep;
import io.flatbed.core.plugin.Version;
import io.flatbed.core.support.Threads;
import io.flatbed.dist.support.Product;
import io.flatbed.engine.EngineBuilder;
import io.flatbed.testkit.Trial;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executors;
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
    jars.add(Trial.class.getProtectionDomain().getCodeSource().getLocation());
    shipped = new ClassFileImporter().importUrls(jars);
  }

  private static boolean isOurs(Path file) {
    String name = file.getFileName().toString();
    return name.matches("(engine-.*|console|launcher)\\.jar")
        || name.endsWith("-" + Version.CURRENT + ".jar");
  }

  @Test
  void theApiDependsOnPf4jAlone() {
    classes()
        .that()
        .resideInAPackage("io.flatbed.api..")
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(
            "io.flatbed.api..",
            "java..",
            "javax.annotation.processing",
            "javax.lang.model..",
            "javax.tools",
            "org.pf4j",
            "org.jspecify..")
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
  void theLauncherTheConsoleAndTheTestkitUseOnlyThePublicPackage() {
    noClasses()
        .that()
        .resideInAnyPackage("io.flatbed.launcher..", "io.flatbed.console..", "io.flatbed.testkit..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("io.flatbed.core..", "io.flatbed.plugin..", "com.google.inject..")
        .check(shipped);
  }

  @Test
  void onlyItsBuilderKnowsWhatStandsBehindThePublicPackage() {
    noClasses()
        .that()
        .resideInAPackage("io.flatbed.engine")
        .and()
        .doNotBelongToAnyOf(EngineBuilder.class)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("io.flatbed.core..", "com.google.inject..")
        .check(shipped);
  }

  @Test
  void aFlowHasNoJournalAndNoThreadsOfItsOwn() {
    noClasses()
        .that()
        .resideInAPackage("io.flatbed.core.flow")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "io.flatbed.core.journal",
            "io.flatbed.core.commit",
            "io.flatbed.core.state",
            "io.flatbed.core.delivery")
        .orShould()
        .dependOnClassesThat()
        .belongToAnyOf(Thread.class, Executors.class, Threads.class)
        .check(shipped);
  }

  @Test
  void deliveriesAndTheirCommitsReachFilesOnlyThroughAStore() {
    noClasses()
        .that()
        .resideInAnyPackage("io.flatbed.core.commit", "io.flatbed.core.delivery")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(Files.class)
        .orShould()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "io.flatbed.core.store", "org.apache.commons.compress..", "java.util.zip")
        .check(shipped);
  }

  @Test
  void aPluginSeesOnlyTheSpiOfAnother() {
    slices()
        .matching("io.flatbed.plugin.(*)..")
        .should()
        .notDependOnEachOther()
        .ignoreDependency(
            DescribedPredicate.alwaysTrue(),
            JavaClass.Predicates.resideInAPackage("io.flatbed.plugin.*.spi.."))
        .check(shipped);
  }

  @Test
  void pluginsSeeNothingOfTheEngineButTheApi() {
    noClasses()
        .that()
        .resideInAPackage("io.flatbed.plugin..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "io.flatbed.engine",
            "io.flatbed.core..",
            "io.flatbed.launcher..",
            "com.google.inject..",
            "com.google.common..")
        .check(shipped);
  }

  @Test
  void noPackagesFormACycle() {
    slices().matching("io.flatbed.plugin.(*)..").should().beFreeOfCycles().check(shipped);
    slices().matching("io.flatbed.plugin.(**)").should().beFreeOfCycles().check(shipped);
    slices().matching("io.flatbed.console.(**)").should().beFreeOfCycles().check(shipped);
    slices().matching("io.flatbed.core.(**)").should().beFreeOfCycles().check(shipped);
    slices()
        .matching("io.flatbed.(**)")
        .should()
        .beFreeOfCycles()
        .check(shipped.that(JavaClass.Predicates.resideInAPackage("io.flatbed.launcher..")));
  }

  @Test
  void eachPluginHasAClassLoaderOfItsOwn() {
    List<InstalledStep> steps =
        new Installation(List.of(Product.PLUGINS), List.of()).plugins().steps();
    assertThat(steps.stream().map(installed -> installed.type().getClassLoader()).distinct())
        .doesNotContain(getClass().getClassLoader())
        .hasSize((int) steps.stream().map(InstalledStep::plugin).distinct().count());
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
