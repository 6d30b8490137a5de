package io.flatbed.core.config;

import io.flatbed.api.Option;
import io.flatbed.api.option.Named;
import io.flatbed.api.option.Secret;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One option of a step, as its record component declares it. Binding, help and the JSON Schema all
 * start from here.
 */
public record OptionSpec(
    String name,
    Type type,
    String doc,
    String byDefault,
    Option.Form form,
    List<String> fills,
    boolean nullable) {

  private static final Pattern CAPITAL = Pattern.compile("[A-Z]");

  /** Reflection is slow, and a pipeline may bind one record for each of thousands of columns. */
  private static final ClassValue<List<OptionSpec>> OF_RECORD =
      new ClassValue<>() {
        @Override
        protected List<OptionSpec> computeValue(Class<?> record) {
          return Stream.of(record.getRecordComponents()).map(OptionSpec::of).toList();
        }
      };

  private static final ClassValue<List<OptionSpec>> WRITTEN =
      new ClassValue<>() {
        @Override
        protected List<OptionSpec> computeValue(Class<?> record) {
          return flattened(record);
        }
      };

  /** The options of a record, in the order of its components. */
  public static List<OptionSpec> of(Class<?> record) {
    return OF_RECORD.get(record);
  }

  /** The options as they are written, with those of each flat record in its place. */
  public static List<OptionSpec> written(Class<?> record) {
    return WRITTEN.get(record);
  }

  private static List<OptionSpec> flattened(Class<?> record) {
    return of(record).stream()
        .flatMap(
            option ->
                option.form == Option.Form.FLAT
                    ? written(raw(option.type)).stream()
                    : Stream.of(option))
        .toList();
  }

  private static OptionSpec of(RecordComponent component) {
    String name = CAPITAL.matcher(component.getName()).replaceAll("-$0").toLowerCase(Locale.ROOT);
    boolean nullable = component.getAnnotatedType().isAnnotationPresent(Nullable.class);
    Option option = component.getAnnotation(Option.class);
    return option == null
        ? new OptionSpec(
            name, component.getGenericType(), "", "", Option.Form.KEYED, List.of(), nullable)
        : new OptionSpec(
            option.name().isEmpty() ? name : option.name(),
            component.getGenericType(),
            option.value(),
            option.byDefault(),
            option.form(),
            List.of(option.fills()),
            nullable);
  }

  /** The class of a type, without its arguments. */
  public static Class<?> raw(Type type) {
    return (Class<?>) (type instanceof ParameterizedType generic ? generic.getRawType() : type);
  }

  /** The last argument of a type: a list's element, or a map's value. */
  public static Type element(Type type) {
    Type[] arguments = ((ParameterizedType) type).getActualTypeArguments();
    return arguments[arguments.length - 1];
  }

  /** Whether a class is written as a mapping of options rather than as one value. */
  public static boolean hasOptions(Class<?> type) {
    return type.isRecord()
        && type != Secret.class
        && type != Named.class
        && Scalars.parser(type).isEmpty();
  }

  /** The constants of an enum, as YAML writes them. */
  public static List<String> choices(Class<?> type) {
    return Stream.of(type.getEnumConstants())
        .map(constant -> ((Enum<?>) constant).name().toLowerCase(Locale.ROOT).replace('_', '-'))
        .toList();
  }

  /** Whether the option must be given. */
  public boolean isRequired() {
    Class<?> raw = raw(type);
    if (nullable
        || !byDefault.isEmpty()
        || raw == boolean.class
        || raw == List.class
        || raw == Map.class) {
      return false;
    }
    return !hasOptions(raw) || written(raw).stream().anyMatch(OptionSpec::isRequired);
  }
}
