package io.flatbed.plugin.ssis.read;

import io.flatbed.plugin.ssis.model.Settings;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.NamedNodeMap;
import org.w3c.dom.Node;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/** An element of a package's XML, seen alike whether its format is that of 2005 or of 2012. */
record Tag(Element element) {
  static final int MOST_BYTES = 64 << 20;
  private static final int MOST_DEPTH = 200;

  /** Reads XML that may have no document type, and so no entity. */
  static Tag parse(InputStream in) throws IOException, RefusedException {
    byte[] xml = in.readNBytes(MOST_BYTES + 1);
    if (xml.length > MOST_BYTES) {
      throw new RefusedException("it is larger than 64 MiB; split it into several packages");
    }
    try {
      DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultNSInstance();
      factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
      factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
      factory.setAttribute("jdk.xml.maxElementDepth", MOST_DEPTH);
      DocumentBuilder builder = factory.newDocumentBuilder();
      builder.setErrorHandler(new DefaultHandler());
      return new Tag(builder.parse(new ByteArrayInputStream(xml)).getDocumentElement());
    } catch (SAXParseException e) {
      throw new RefusedException(
          "line %d is not XML as SSIS saves it (%s); save the package again from Visual Studio"
              .formatted(e.getLineNumber(), e.getMessage()));
    } catch (SAXException | IOException e) {
      throw new RefusedException(
          "it is not XML as SSIS saves it; save the package again from Visual Studio");
    } catch (ParserConfigurationException e) {
      throw new IllegalStateException(e);
    }
  }

  String name() {
    return element.getLocalName();
  }

  String text() {
    return element.getTextContent();
  }

  List<Tag> children() {
    List<Tag> children = new ArrayList<>();
    for (Node node = element.getFirstChild(); node != null; node = node.getNextSibling()) {
      if (node instanceof Element child) {
        children.add(new Tag(child));
      }
    }
    return children;
  }

  /** The children of a name, with or without the wrapper that has its plural. */
  List<Tag> all(String name) {
    String plural = name.replaceFirst("y$", "ie") + "s";
    return children().stream()
        .flatMap(
            child -> child.name().equals(plural) ? child.children().stream() : Stream.of(child))
        .filter(child -> child.name().equals(name))
        .toList();
  }

  /** What stands in its {@code ObjectData}. */
  List<Tag> data() {
    return all("ObjectData").stream().flatMap(data -> data.children().stream()).toList();
  }

  Map<String, String> attributes() {
    Map<String, String> attributes = new HashMap<>();
    NamedNodeMap given = element.getAttributes();
    for (int index = 0; index < given.getLength(); index++) {
      attributes.put(given.item(index).getLocalName(), given.item(index).getNodeValue());
    }
    return attributes;
  }

  String attribute(String name) {
    return attributes().getOrDefault(name, "");
  }

  /** Its attributes and properties, in maps that the caller may add to. No secret is among them. */
  Settings settings() {
    Map<String, String> stored = attributes();
    all("Property").stream()
        .filter(Tag::isOpen)
        .forEach(property -> stored.put(property.attribute("Name"), property.text()));
    all("property").stream()
        .filter(Tag::isOpen)
        .forEach(property -> stored.put(property.attribute("name"), property.text()));
    Map<String, String> expressions = new TreeMap<>();
    all("PropertyExpression").stream()
        .filter(expression -> !expression.text().isBlank())
        .forEach(expression -> expressions.put(expression.attribute("Name"), expression.text()));
    return new Settings(stored, expressions);
  }

  boolean isOpen() {
    return !attribute("Sensitive").equals("1") && !attribute("Encrypted").equals("1");
  }
}
