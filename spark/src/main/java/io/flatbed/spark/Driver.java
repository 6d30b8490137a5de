package io.flatbed.spark;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.Closeable;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;

/**
 * Submits assignments as one Spark job, with a task for each. They travel in the tasks, and never
 * in Spark's settings.
 */
public final class Driver implements Function<List<String>, Future<List<String>>>, Closeable {
  private final SparkConf settings;
  private final Path home;
  private @Nullable JavaSparkContext spark;

  /**
   * Takes further settings from Spark's own {@code conf/spark-defaults.conf}.
   *
   * @param home Flatbed's installation
   */
  public Driver(String master, Path home, Path sparkHome) throws IOException {
    this.home = home;
    Path conf =
        Path.of(
            requireNonNullElse(
                System.getenv("SPARK_CONF_DIR"), sparkHome.resolve("conf").toString()));
    Path logging = conf.resolve("log4j2.properties");
    System.setProperty(
        "log4j2.configurationFile",
        Files.exists(logging)
            ? logging.toString()
            : String.valueOf(Driver.class.getResource("log4j2.properties")));
    Properties given = new Properties();
    if (Files.exists(conf.resolve("spark-defaults.conf"))) {
      try (Reader text = Files.newBufferedReader(conf.resolve("spark-defaults.conf"))) {
        given.load(text);
      }
    }
    settings =
        withOwnClasses(SparkConf::new)
            .setMaster(master)
            .setJars(new String[] {home.resolve("lib/spark.jar").toString()});
    given.stringPropertyNames().stream()
        .filter(name -> !name.equals("spark.master"))
        .forEach(name -> settings.set(name, given.getProperty(name).strip()));
    settings.setIfMissing("spark.app.name", "Flatbed").setIfMissing("spark.ui.enabled", "false");
    if (master.startsWith("local")) {
      settings.setIfMissing("spark.driver.host", "127.0.0.1");
    }
  }

  @Override
  public synchronized Future<List<String>> apply(List<String> assignments) {
    try {
      return withOwnClasses(
          () -> {
            if (spark == null) {
              spark = new JavaSparkContext(settings);
            }
            return spark
                .parallelize(assignments, assignments.size())
                .map(new Task(home.toString()))
                .collectAsync();
          });
    } catch (Exception e) {
      // Scala throws checked exceptions that it does not declare.
      return CompletableFuture.failedFuture(e);
    }
  }

  @Override
  public synchronized void close() {
    if (spark != null) {
      withOwnClasses(
          () -> {
            requireNonNull(spark).close();
            return true;
          });
    }
  }

  /** Spark finds its classes, and gives its threads theirs, by the context class loader. */
  private static <T> T withOwnClasses(Supplier<T> work) {
    Thread thread = Thread.currentThread();
    ClassLoader before = thread.getContextClassLoader();
    thread.setContextClassLoader(Driver.class.getClassLoader());
    try {
      return work.get();
    } finally {
      thread.setContextClassLoader(before);
    }
  }
}
