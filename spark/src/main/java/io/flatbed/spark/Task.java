package io.flatbed.spark;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import org.apache.spark.api.java.function.Function;

/** Hands an assignment to the Flatbed that is installed on an executor's machine. */
record Task(String home) implements Function<String, String> {
  private static final String WORKER = "io.flatbed.launcher.Worker";
  private static final Map<String, UnaryOperator<String>> WORKERS = new ConcurrentHashMap<>();

  @Override
  public String call(String assignment) {
    Thread thread = Thread.currentThread();
    ClassLoader before = thread.getContextClassLoader();
    try {
      UnaryOperator<String> worker = WORKERS.computeIfAbsent(home, Task::start);
      thread.setContextClassLoader(worker.getClass().getClassLoader());
      return worker.apply(assignment);
    } finally {
      thread.setContextClassLoader(before);
    }
  }

  /** Its class loader keeps Spark's Guava, Jackson and SLF4J out. */
  @SuppressWarnings("unchecked") // The two are built together.
  private static UnaryOperator<String> start(String home) {
    try {
      ClassLoader loader =
          new URLClassLoader(
              new URL[] {Path.of(home, "lib/launcher.jar").toUri().toURL()},
              ClassLoader.getPlatformClassLoader());
      Thread.currentThread().setContextClassLoader(loader);
      return (UnaryOperator<String>)
          loader.loadClass(WORKER).getConstructor(Path.class).newInstance(Path.of(home));
    } catch (IOException | ReflectiveOperationException e) {
      throw new IllegalStateException(
          "this executor has no Flatbed in "
              + home
              + "; install it at the driver's path on every machine",
          e);
    }
  }
}
