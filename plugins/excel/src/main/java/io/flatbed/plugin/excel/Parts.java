package io.flatbed.plugin.excel;

import io.flatbed.api.option.Limits;
import io.flatbed.api.problem.RejectedException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;

/** The XML parts of a workbook's zip, each checked as it is read. */
final class Parts implements Closeable {
  private final ZipFile zip;
  private final Limits limits;
  private final Map<String, ZipArchiveEntry> byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  private Parts(ZipFile zip, Limits limits) {
    this.zip = zip;
    this.limits = limits;
    Collections.list(zip.getEntries())
        .forEach(entry -> byName.putIfAbsent(resolve("", entry.getName()), entry));
  }

  static Parts open(Path file, Limits limits) {
    try {
      return new Parts(ZipFile.builder().setPath(file).get(), limits);
    } catch (IOException e) {
      throw Workbook.damaged();
    }
  }

  boolean has(String name) {
    return byName.containsKey(name);
  }

  Xml read(String name) {
    ZipArchiveEntry entry = byName.get(name);
    if (entry == null) {
      throw new RejectedException(
          "not-a-workbook", "the file is a zip, but not a whole .xlsx workbook; save it as .xlsx");
    }
    if (entry.getSize() > limits.unzippedSize().bytes()) {
      throw new RejectedException(
          "too-large",
          "the workbook unpacks to more than " + limits.unzippedSize(),
          "raise limits.unzipped-size if that is right");
    }
    try {
      return new Xml(zip.getInputStream(entry), entry, limits);
    } catch (IOException e) {
      throw Workbook.damaged();
    }
  }

  /** The parts that one refers to, by each reference's id and also by the last word of its type. */
  Map<String, String> references(String part) throws IOException {
    String folder = part.substring(0, part.lastIndexOf('/') + 1);
    Map<String, String> targets = new HashMap<>();
    try (Xml xml = read(folder + "_rels/" + part.substring(folder.length()) + ".rels")) {
      while (xml.nextInside("Relationships")) {
        String target = resolve(folder, xml.attribute("Target"));
        targets.put(xml.attribute("Id"), target);
        targets.put(xml.attribute("Type").replaceFirst(".*/", "/"), target);
      }
    }
    return targets;
  }

  /** The one name of a part, however a path from a folder spells it. */
  private static String resolve(String folder, String path) {
    String slashed = path.replace('\\', '/').replace("%20", " ");
    Deque<String> names = new ArrayDeque<>();
    for (String name : (slashed.startsWith("/") ? slashed : folder + slashed).split("/", -1)) {
      if (name.equals("..")) {
        names.pollLast();
      } else if (!name.isEmpty() && !name.equals(".")) {
        names.add(name);
      }
    }
    return String.join("/", names);
  }

  @Override
  public void close() throws IOException {
    zip.close();
  }
}
