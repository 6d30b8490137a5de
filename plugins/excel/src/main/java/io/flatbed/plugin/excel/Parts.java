package io.flatbed.plugin.excel;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.flatbed.api.Context;
import io.flatbed.api.Input;
import io.flatbed.api.option.Limits;
import io.flatbed.api.problem.RejectedException;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** The XML parts of a workbook's zip, each checked as it is read. */
final class Parts implements Closeable {
  private final ZipFile zip;
  private final Limits limits;

  private Parts(ZipFile zip, Limits limits) {
    this.zip = zip;
    this.limits = limits;
  }

  /** A zip is read from its end, so the input is first copied to a file. */
  static Parts open(Input input, Context context) throws IOException {
    Path copy = context.scratchFile();
    try (InputStream in = new BufferedInputStream(input.open());
        OutputStream out = Files.newOutputStream(copy)) {
      in.mark(2);
      String start = new String(in.readNBytes(2), ISO_8859_1);
      if (!start.equals("PK")) {
        throw new RejectedException(
            "not-a-workbook",
            start.equals("\u00d0\u00cf")
                ? "the file is an old (.xls) or password-protected workbook; save it as .xlsx, with"
                    + " no password"
                : "the file is not an .xlsx workbook, whatever its name; if it is text, use source:"
                    + " csv");
      }
      in.reset();
      in.transferTo(out);
    }
    try {
      return new Parts(new ZipFile(copy.toFile(), ISO_8859_1), context.limits());
    } catch (ZipException e) {
      throw damaged();
    }
  }

  static RejectedException damaged() {
    return new RejectedException(
        "broken-archive",
        "the workbook is cut short or damaged; save it again as .xlsx, and send it again");
  }

  Xml read(String name) throws IOException {
    ZipEntry entry =
        zip.stream()
            .filter(part -> part.getName().replace('\\', '/').equalsIgnoreCase(name))
            .findFirst()
            .orElseThrow(
                () ->
                    new RejectedException(
                        "not-a-workbook",
                        "the file is a zip, but not an .xlsx workbook; save it as .xlsx"));
    if (entry.getSize() > limits.unzippedSize().bytes()) {
      throw new RejectedException(
          "too-large",
          "the workbook unpacks to more than "
              + limits.unzippedSize()
              + "; raise limits.unzipped-size if that is right");
    }
    return new Xml(zip.getInputStream(entry), entry, limits);
  }

  /** The parts that one refers to, by each reference's id and also by the last word of its type. */
  Map<String, String> references(String part) throws IOException {
    String folder = part.substring(0, part.lastIndexOf('/') + 1);
    Map<String, String> targets = new HashMap<>();
    try (Xml xml = read(folder + "_rels/" + part.substring(folder.length()) + ".rels")) {
      while (xml.nextInside("Relationships")) {
        String target = xml.attribute("Target");
        target = target.startsWith("/") ? target.substring(1) : folder + target;
        targets.put(xml.attribute("Id"), target);
        targets.put(xml.attribute("Type").replaceFirst(".*/", "/"), target);
      }
    }
    return targets;
  }

  @Override
  public void close() throws IOException {
    zip.close();
  }
}
