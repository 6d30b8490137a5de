package io.flatbed.dist.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.apache.commons.io.file.PathUtils;

/** Compiles and packs a plugin, as a vendor's build would. */
public final class PluginJar {
  private static final String IMPORTS =
      "package vendor; import io.flatbed.api.*; import io.flatbed.api.data.*; import"
          + " io.flatbed.api.option.*; import io.flatbed.api.report.*; import"
          + " io.flatbed.api.problem.*; import java.nio.file.*;";

  private final Map<String, String> manifest = new LinkedHashMap<>();
  private final Map<String, byte[]> entries = new TreeMap<>();

  public PluginJar(String id) {
    manifest.putAll(Map.of("Manifest-Version", "1.0", "Plugin-Id", id, "Plugin-Version", "1.0.0"));
  }

  public PluginJar attribute(String name, String value) {
    manifest.put(name, value);
    return this;
  }

  /**
   * Adds top-level classes of the package {@code vendor}, and the index of those that are steps.
   */
  public PluginJar code(String classes) throws IOException {
    Path folder = Files.createTempDirectory("plugin");
    Path source = Files.writeString(folder.resolve("Code.java"), IMPORTS + classes);
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    String lib =
        Stream.of("engine-api", "pf4j", "jspecify", "slf4j-api")
            .map(jar -> Product.HOME.resolve("lib/" + jar + ".jar").toString())
            .collect(joining(File.pathSeparator));
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(
                null,
                errors,
                errors,
                "--release",
                "17",
                "-cp",
                lib,
                "-processorpath",
                lib,
                "-d",
                folder.toString(),
                source.toString());
    assertThat(status).as(errors.toString(UTF_8)).isZero();
    Files.delete(source);
    for (String name : Feed.listing(folder)) {
      entries.put(name, Files.readAllBytes(folder.resolve(name)));
    }
    PathUtils.deleteDirectory(folder);
    return this;
  }

  /** The files that the jar will hold, to be changed. */
  public Map<String, byte[]> entries() {
    return entries;
  }

  public void installIn(Feed feed, String name) throws IOException {
    Manifest attributes = new Manifest();
    manifest.forEach(attributes.getMainAttributes()::putValue);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JarOutputStream jar = new JarOutputStream(bytes, attributes)) {
      for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
        jar.putNextEntry(new JarEntry(entry.getKey()));
        jar.write(entry.getValue());
      }
    }
    feed.put("plugins/" + name, bytes.toByteArray());
  }
}
