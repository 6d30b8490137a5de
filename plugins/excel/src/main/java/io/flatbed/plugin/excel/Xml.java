package io.flatbed.plugin.excel;

import static java.util.Objects.requireNonNullElse;

import io.flatbed.api.option.Limits;
import io.flatbed.api.problem.RejectedException;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/**
 * A cursor over one part. It follows no entity, holds no more than a record, and checks the part's
 * CRC.
 */
final class Xml implements Closeable {
  private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");
  private static final int MOST_DEPTH = 100;

  private final CheckedInputStream bytes;
  private final ZipEntry entry;
  private final Limits limits;
  private final XMLStreamReader reader;
  private long bytesOfEvent;
  private long bytesOfPart;
  private int depth;

  Xml(InputStream part, ZipEntry entry, Limits limits) {
    this.entry = entry;
    this.limits = limits;
    bytes =
        new CheckedInputStream(part, new CRC32()) {
          @Override
          public int read(byte[] buffer, int from, int length) throws IOException {
            return counted(super.read(buffer, from, length));
          }
        };
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    // With no DTD, these would count only the likes of &amp;, of which Java 24 allows 100,000.
    factory.setProperty("jdk.xml.maxGeneralEntitySizeLimit", "0");
    factory.setProperty("jdk.xml.totalEntitySizeLimit", "0");
    try {
      reader = factory.createXMLStreamReader(bytes);
    } catch (XMLStreamException e) {
      throw Workbook.damaged();
    }
  }

  /** Moves to the next element's start at any depth, unless an element of this name ends first. */
  boolean nextInside(String outer) {
    while (true) {
      int event = advance();
      if (event == XMLStreamConstants.START_ELEMENT && !name().equals(outer)) {
        return true;
      } else if (event == XMLStreamConstants.END_DOCUMENT
          || (event == XMLStreamConstants.END_ELEMENT && name().equals(outer))) {
        return false;
      }
    }
  }

  String name() {
    return reader.getLocalName();
  }

  /** An attribute of the current element in any namespace; empty if it has none. */
  String attribute(String name) {
    return requireNonNullElse(reader.getAttributeValue(null, name), "");
  }

  /** The text of the current element. */
  String text() {
    StringBuilder text = new StringBuilder();
    for (int event = advance(); event != XMLStreamConstants.END_ELEMENT; event = advance()) {
      if (event == XMLStreamConstants.CHARACTERS || event == XMLStreamConstants.CDATA) {
        requireWithinRecord(text.append(reader.getText()).length());
      }
    }
    return text.toString();
  }

  /** The text of the current string, whose runs may differ in style, without its reading aids. */
  String richText() {
    String outer = name();
    StringBuilder text = new StringBuilder();
    while (nextInside(outer)) {
      if (name().equals("rPh")) {
        skip();
      } else if (name().equals("t")) {
        requireWithinRecord(text.append(text()).length());
      }
    }
    return unescape(text.toString());
  }

  /** Excel writes what XML cannot hold, such as a carriage return, as _x000D_. */
  static String unescape(String text) {
    return !text.contains("_x")
        ? text
        : ESCAPE
            .matcher(text)
            .replaceAll(
                code ->
                    Matcher.quoteReplacement(
                        Character.toString(Integer.parseInt(code.group(1), 16))));
  }

  /** Reads to the end of the part, where its checksum shows whether it was whole. */
  void finish() {
    skip("");
    if (bytes.getChecksum().getValue() != entry.getCrc()) {
      throw Workbook.damaged();
    }
  }

  void requireWithinRecord(long size) {
    if (size > limits.recordSize().bytes()) {
      throw new RejectedException(
          "record-too-long",
          "a row of the workbook is longer than " + limits.recordSize() + "",
          "raise limits.record-size if that is right");
    }
  }

  private void skip() {
    skip(name());
  }

  private void skip(String element) {
    while (nextInside(element)) {
      // Nothing in it matters.
    }
  }

  private int advance() {
    bytesOfEvent = 0;
    try {
      int event = reader.hasNext() ? reader.next() : XMLStreamConstants.END_DOCUMENT;
      depth +=
          event == XMLStreamConstants.START_ELEMENT
              ? 1
              : event == XMLStreamConstants.END_ELEMENT ? -1 : 0;
      if (depth > MOST_DEPTH) {
        throw Workbook.damaged();
      }
      return event;
    } catch (XMLStreamException e) {
      throw Workbook.damaged();
    }
  }

  private int counted(int read) {
    bytesOfEvent += read;
    bytesOfPart += Math.max(read, 0);
    // The parser reads ahead, so an event is let through at well over a record's size.
    requireWithinRecord(bytesOfEvent / 2 - (1 << 16));
    if (bytesOfPart > entry.getSize()) {
      throw Workbook.damaged();
    }
    return read;
  }

  @Override
  public void close() throws IOException {
    bytes.close();
  }
}
