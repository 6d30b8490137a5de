package io.flatbed.launcher.output;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.flatbed.api.report.Outcome;
import io.flatbed.engine.Result;
import io.flatbed.engine.TestResult;
import io.flatbed.launcher.terminal.Terminal;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** The results of a project's tests, for people and for a build server. */
public final class TestReport {
  private static final Pattern NOT_IN_XML = Pattern.compile("[\uFFFE\uFFFF\\p{Cs}]");

  private TestReport() {}

  /** One that failed also tells of each delivery that did not load whole, which may be why. */
  public static String text(TestResult test) {
    return test.name()
        + (test.passed() ? ": passed" : ": FAILED\n" + details(test).indent(2).stripTrailing());
  }

  public static void writeJunit(List<TestResult> tests, Path file) throws IOException {
    Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
    try (Writer out = Files.newBufferedWriter(file)) {
      XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out);
      xml.writeStartDocument("UTF-8", "1.0");
      xml.writeStartElement("testsuite");
      xml.writeAttribute("name", "flatbed");
      xml.writeAttribute("tests", Integer.toString(tests.size()));
      xml.writeAttribute(
          "failures", Long.toString(tests.stream().filter(test -> !test.passed()).count()));
      xml.writeAttribute("errors", "0");
      for (TestResult test : tests) {
        xml.writeStartElement("testcase");
        xml.writeAttribute("classname", "flatbed");
        xml.writeAttribute("name", legible(test.name()));
        xml.writeAttribute("time", BigDecimal.valueOf(test.took().toMillis(), 3).toPlainString());
        if (!test.passed()) {
          xml.writeStartElement("failure");
          xml.writeAttribute(
              "message", legible(test.differences().get(0).lines().findFirst().orElse("")));
          xml.writeCharacters(legible(details(test)));
          xml.writeEndElement();
        }
        xml.writeEndElement();
      }
      xml.writeEndDocument();
      xml.close();
    } catch (XMLStreamException e) {
      throw new IOException(file + " cannot be written", e);
    }
  }

  private static String details(TestResult test) {
    return Stream.concat(
            test.differences().stream(),
            test.deliveries().stream()
                .map(Result::report)
                .filter(
                    report -> !report.problems().isEmpty() && report.outcome() != Outcome.FAILED)
                .flatMap(
                    report ->
                        report.problems().stream()
                            .limit(3)
                            .map(
                                found ->
                                    report.pipeline()
                                        + " was "
                                        + report.outcome()
                                        + ": "
                                        + ResultText.problem(
                                            requireNonNullElse(report.file(), "")
                                                .replaceFirst("(?s).*[/\\\\]", ""),
                                            found))))
        .collect(joining("\n"));
  }

  private static String legible(String text) {
    return NOT_IN_XML.matcher(Terminal.printable(text)).replaceAll("?");
  }
}
