package io.flatbed.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.flatbed.api.Step;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.pf4j.IndexedExtensionFinder;
import org.pf4j.processor.ExtensionStorage;

/** Finds the steps that a test's class path has, by the indexes that PF4J's processor wrote. */
final class ClassPathSteps {
  private ClassPathSteps() {}

  static List<Class<? extends Record>> all() throws IOException {
    ClassLoader loader = ClassPathSteps.class.getClassLoader();
    Set<String> names = new TreeSet<>();
    for (URL index :
        Collections.list(loader.getResources(IndexedExtensionFinder.EXTENSIONS_RESOURCE))) {
      try (Reader lines = new InputStreamReader(index.openStream(), UTF_8)) {
        ExtensionStorage.read(lines, names);
      }
    }
    List<Class<? extends Record>> steps = new ArrayList<>();
    for (String name : names) {
      try {
        Class<?> type = loader.loadClass(name);
        if (type.isAnnotationPresent(Step.class)) {
          steps.add(type.asSubclass(Record.class));
        }
      } catch (ClassNotFoundException e) {
        throw new IOException(
            "an index lists " + name + ", which is gone; build again from clean", e);
      }
    }
    return steps;
  }
}
