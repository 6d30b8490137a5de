package io.flatbed.core.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.flatbed.api.problem.FailedException;
import io.flatbed.core.disk.FileNames;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** The engine's stored records: one line of JSON each, which starts with its format's version. */
public final class StoredJson {
  private static final int VERSION = 2;

  private static final ObjectMapper MAPPER =
      JsonMapper.builder()
          .enable(DeserializationFeature.READ_ENUMS_USING_TO_STRING)
          .enable(SerializationFeature.WRITE_ENUMS_USING_TO_STRING)
          // A record's components are stored, and none of its other methods.
          .disable(MapperFeature.AUTO_DETECT_IS_GETTERS)
          .defaultPropertyInclusion(JsonInclude.Value.ALL_NON_NULL)
          .addModule(asText(OffsetDateTime.class, OffsetDateTime::toString, OffsetDateTime::parse))
          .addModule(asText(Path.class, FileNames::store, FileNames::restore))
          .build();

  private StoredJson() {}

  /**
   * Has Jackson study a record and those inside it, which the first line of them would wait for.
   */
  public static void prepare(Class<?> type) {
    if (type.isRecord()) {
      MAPPER.writerFor(type);
      Stream.of(type.getRecordComponents()).forEach(component -> prepare(component.getType()));
    }
  }

  /** One line, with its line end. */
  public static byte[] write(Record value) {
    try {
      String fields = MAPPER.writeValueAsString(value).substring(1);
      return ("{\"version\":" + VERSION + "," + fields + "\n").getBytes(UTF_8);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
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
      if (MAPPER.readTree(line) instanceof ObjectNode stored && stored.has("version")) {
        if (stored.remove("version").asInt() > VERSION) {
          throw new FailedException(
              file + " was written by a later release of Flatbed; run that one");
        }
        return Optional.of(MAPPER.treeToValue(stored, type));
      }
      damage.accept(new FailedException(file + " is not a file of Flatbed's; move it away"));
    } catch (JsonProcessingException e) {
      damage.accept(new FailedException(file + " is damaged; restore it from a backup", e));
    }
    return Optional.empty();
  }

  private static <T> SimpleModule asText(
      Class<T> type, Function<T, String> spell, Function<String, T> parse) {
    return new SimpleModule(type.getName())
        .addSerializer(
            type,
            new JsonSerializer<T>() {
              @Override
              public void serialize(T value, JsonGenerator out, SerializerProvider provider)
                  throws IOException {
                out.writeString(spell.apply(value));
              }
            })
        .addDeserializer(
            type,
            new JsonDeserializer<T>() {
              @Override
              public T deserialize(JsonParser in, DeserializationContext context)
                  throws IOException {
                return parse.apply(in.getText());
              }
            });
  }
}
