package io.flatbed.launcher.command;

import static java.util.Objects.requireNonNullElse;

import io.flatbed.api.problem.PipelineException;
import io.flatbed.engine.Cluster;
import java.io.Closeable;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.slf4j.LoggerFactory;

/**
 * The Spark at {@code SPARK_HOME}. Its libraries clash with the engine's, so it has a class loader
 * of its own, and only Java's types pass between them.
 */
final class Spark implements Cluster, Closeable {
  private static final String DRIVER = "io.flatbed.spark.Driver";

  private final Function<List<String>, Future<List<String>>> driver;

  private Spark(Function<List<String>, Future<List<String>>> driver) {
    this.driver = driver;
  }

  /** It connects only when it first has work. */
  @SuppressWarnings("unchecked") // The two are built together.
  static Spark at(String master, Map<String, String> environment) throws IOException {
    Path home = Path.of(System.getProperty("flatbed.home", ".")).toAbsolutePath().normalize();
    Path bridge = home.resolve("lib/spark.jar");
    Path spark = Path.of(environment.getOrDefault("SPARK_HOME", ""));
    if (!Files.isRegularFile(bridge)) {
      throw new PipelineException(
          "--spark needs the archive flatbed-spark; unpack it where Flatbed's own was unpacked");
    } else if (!environment.containsKey("SPARK_HOME")
        || !Files.isDirectory(spark.resolve("jars"))) {
      throw new PipelineException(
          "--spark needs Spark 4, and there is no "
              + spark.resolve("jars")
              + "; set SPARK_HOME to the folder that has its jars");
    }
    // Spark has an SLF4J of its own, which must not be told of our provider.
    LoggerFactory.getILoggerFactory();
    System.clearProperty(LoggerFactory.PROVIDER_PROPERTY_KEY);
    List<URL> jars = new ArrayList<>(List.of(bridge.toUri().toURL()));
    try (DirectoryStream<Path> all = Files.newDirectoryStream(spark.resolve("jars"), "*.jar")) {
      for (Path jar : all) {
        jars.add(jar.toUri().toURL());
      }
    }
    try {
      ClassLoader loader =
          new URLClassLoader(jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
      return new Spark(
          (Function<List<String>, Future<List<String>>>)
              loader
                  .loadClass(DRIVER)
                  .getConstructor(String.class, Path.class, Path.class)
                  .newInstance(master, home, spark));
    } catch (ReflectiveOperationException | LinkageError e) {
      throw new PipelineException(
          spark
              + " is not a whole Spark 4 ("
              + requireNonNullElse(e.getCause(), e)
              + "); set SPARK_HOME to one");
    }
  }

  @Override
  public Future<List<String>> submit(List<String> assignments) {
    return driver.apply(assignments);
  }

  @Override
  public void close() throws IOException {
    ((Closeable) driver).close();
  }
}
