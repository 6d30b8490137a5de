package io.flatbed.core.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import io.flatbed.api.problem.FailedException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.util.stream.Stream;

/** The engine's stored records: one line of JSON each, which starts with its format's version. */
public final class StoredJson {
  private static final int VERSION = 1;
  private static final ObjectMapper MAPPER =
      new ObjectMapper()
          .setVisibility(PropertyAccessor.IS_GETTER, JsonAutoDetect.Visibility.NONE)
          .disable(SerializationFeature.FAIL_ON_EMPTY_BEANS)
          .enable(SerializationFeature.WRITE_ENUMS_USING_TO_STRING)
          .enable(DeserializationFeature.READ_ENUMS_USING_TO_STRING)
          .registerModule(
              new SimpleModule()
                  .addSerializer(OffsetDateTime.class, ToStringSerializer.instance)
                  .addDeserializer(
                      OffsetDateTime.class,
                      new JsonDeserializer<>() {
                        @Override
                        public OffsetDateTime deserialize(
                            JsonParser in, DeserializationContext context) throws IOException {
                          return OffsetDateTime.parse(in.getText());
                        }
                      }));

  private record Versioned(int version, @JsonUnwrapped Record value) {}

  private StoredJson() {}

  /** Works out how to write some types, before they are needed. */
  public static void prepare(Class<?>... types) {
    MAPPER.writerFor(Versioned.class);
    Stream.of(types).forEach(MAPPER::writerFor);
  }

  /** One line, with its line end. */
  public static byte[] write(Record value) {
    try {
      return (MAPPER.writeValueAsString(new Versioned(VERSION, value)) + "\n").getBytes(UTF_8);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Reads one line of a file. */
  public static <T> T read(String line, Class<T> type, Path file) throws IOException {
    try {
      if (MAPPER.readTree(line) instanceof ObjectNode stored && stored.has("version")) {
        if (stored.remove("version").asInt() > VERSION) {
          throw new FailedException(
              file + " was written by a later release of Flatbed; run that one");
        }
        return MAPPER.treeToValue(stored, type);
      }
      throw new FailedException(file + " is not a file of Flatbed's; move it away");
    } catch (JsonProcessingException e) {
      throw new FailedException(file + " is damaged; restore it from a backup", e);
    }
  }
}
