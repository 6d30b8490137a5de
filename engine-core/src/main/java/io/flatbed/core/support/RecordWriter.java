package io.flatbed.core.support;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes records as JSON that Jackson's mapper reads back, leaving out nulls. Most runs only write,
 * and setting the mapper up would add a tenth to their start.
 */
final class RecordWriter {
  private static final ClassValue<List<Method>> ACCESSORS =
      new ClassValue<>() {
        @Override
        protected List<Method> computeValue(Class<?> record) {
          Method[] accessors =
              Stream.of(record.getRecordComponents())
                  .map(RecordComponent::getAccessor)
                  .toArray(Method[]::new);
          AccessibleObject.setAccessible(accessors, true);
          return List.of(accessors);
        }
      };

  private final JsonGenerator out;

  RecordWriter(JsonGenerator out) {
    this.out = out;
  }

  void writeFields(Record record) throws IOException {
    writeSubtype(record.getClass());
    for (Method accessor : ACCESSORS.get(record.getClass())) {
      Object value = valueOf(accessor, record);
      if (value != null) {
        out.writeFieldName(accessor.getName());
        write(value);
      }
    }
  }

  private void writeSubtype(Class<?> type) throws IOException {
    for (Class<?> family : type.getInterfaces()) {
      JsonSubTypes members = family.getAnnotation(JsonSubTypes.class);
      for (JsonSubTypes.Type member :
          members == null ? new JsonSubTypes.Type[0] : members.value()) {
        if (member.value() == type) {
          out.writeStringField(
              requireNonNull(family.getAnnotation(JsonTypeInfo.class)).property(), member.name());
        }
      }
    }
  }

  private void write(Object value) throws IOException {
    if (value instanceof Record record) {
      out.writeStartObject();
      writeFields(record);
      out.writeEndObject();
    } else if (value instanceof Map<?, ?> map) {
      out.writeStartObject();
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        out.writeFieldName(entry.getKey().toString());
        write(entry.getValue());
      }
      out.writeEndObject();
    } else if (value instanceof List<?> list) {
      out.writeStartArray();
      for (Object item : list) {
        write(item);
      }
      out.writeEndArray();
    } else if (value instanceof Enum || value instanceof OffsetDateTime) {
      out.writeString(value.toString());
    } else {
      // A string, number or boolean; it refuses all else.
      out.writeObject(value);
    }
  }

  private static @Nullable Object valueOf(Method accessor, Record record) {
    try {
      return accessor.invoke(record);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("A record's accessor can be called", e);
    }
  }
}
