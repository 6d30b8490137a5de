package io.flatbed.core.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.flatbed.api.problem.FailedException;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.util.Optional;
import java.util.function.Consumer;

/** The engine's stored records: one line of JSON each, which starts with its format's version. */
public final class StoredJson {
  private static final int VERSION = 2;
  private static final JsonFactory JSON = new JsonFactory();

  /** In a class of its own, so that it is made only when something is read. */
  private static final class Reading {
    static final ObjectMapper MAPPER =
        new ObjectMapper()
            .enable(DeserializationFeature.READ_ENUMS_USING_TO_STRING)
            .registerModule(
                new SimpleModule()
                    .addDeserializer(
                        OffsetDateTime.class,
                        new JsonDeserializer<>() {
                          @Override
                          public OffsetDateTime deserialize(
                              JsonParser in, DeserializationContext context) throws IOException {
                            return OffsetDateTime.parse(in.getText());
                          }
                        }));
  }

  private StoredJson() {}

  /** One line, with its line end. */
  public static byte[] write(Record value) {
    StringWriter line = new StringWriter();
    try (JsonGenerator out = JSON.createGenerator(line)) {
      out.writeStartObject();
      out.writeNumberField("version", VERSION);
      new RecordWriter(out).writeFields(value);
      out.writeEndObject();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return (line + "\n").getBytes(UTF_8);
  }

  /** A field as it stands in a line, by which lines are picked without being parsed. */
  public static String field(String name, String value) {
    return '"'
        + name
        + "\":\""
        + String.valueOf(JsonStringEncoder.getInstance().quoteAsString(value))
        + '"';
  }

  /** Reads a file that holds one record, if it is there. */
  public static <T> Optional<T> read(Path file, Class<T> type) throws IOException {
    return Files.exists(file)
        ? Optional.of(read(new String(Files.readAllBytes(file), UTF_8), type, file))
        : Optional.empty();
  }

  /** Reads one line of a file. */
  public static <T> T read(String line, Class<T> type, Path file) {
    return read(
            line,
            type,
            file,
            damage -> {
              throw damage;
            })
        .orElseThrow();
  }

  /**
   * Reads one line of a file, or tells that it is damaged. One from a later release always throws.
   */
  static <T> Optional<T> read(
      String line, Class<T> type, Path file, Consumer<FailedException> damage) {
    try {
      if (Reading.MAPPER.readTree(line) instanceof ObjectNode stored && stored.has("version")) {
        if (stored.remove("version").asInt() > VERSION) {
          throw new FailedException(
              file + " was written by a later release of Flatbed; run that one");
        }
        return Optional.of(Reading.MAPPER.treeToValue(stored, type));
      }
      damage.accept(new FailedException(file + " is not a file of Flatbed's; move it away"));
    } catch (JsonProcessingException e) {
      damage.accept(new FailedException(file + " is damaged; restore it from a backup", e));
    }
    return Optional.empty();
  }
}
