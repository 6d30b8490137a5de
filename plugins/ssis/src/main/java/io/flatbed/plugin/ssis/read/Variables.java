package io.flatbed.plugin.ssis.read;

import io.flatbed.plugin.ssis.model.DataType;
import io.flatbed.plugin.ssis.model.Settings;
import io.flatbed.plugin.ssis.model.Variable;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads variables and parameters, whose types have two sets of codes. */
final class Variables {
  /** People keep passwords in plain variables too. */
  private static final Pattern SECRET_NAME =
      Pattern.compile("(?i)pass(?!ed|port|enger)|pwd|pw$|credential|secret|token|api_?key");

  private static final Pattern AMERICAN_DATE =
      Pattern.compile("\\d\\d?/\\d\\d?/\\d{4}( \\d\\d?:\\d\\d:\\d\\d [AP]M)?");

  private Variables() {}

  static Variable variable(Tag tag) {
    Settings settings = tag.settings();
    Optional<Tag> value = tag.all("VariableValue").stream().findFirst();
    return of(
        settings.text("DTSID"),
        settings.text("Namespace") + "::" + settings.text("ObjectName"),
        variantType(value.map(given -> given.attribute("DataType")).orElse("")),
        value.map(Tag::text).orElse(""),
        settings.isSet("EvaluateAsExpression") ? settings.text("Expression") : "",
        false);
  }

  static Variable packageParameter(Tag tag) {
    Settings settings = tag.settings();
    return of(
        settings.text("DTSID"),
        "$Package::" + settings.text("ObjectName"),
        variantType(settings.text("DataType")),
        settings.text("ParameterValue"),
        "",
        settings.isSet("Sensitive"));
  }

  static Variable projectParameter(Tag tag) {
    Settings settings = tag.settings();
    DataType type =
        switch (settings.number("DataType")) {
          case 3 -> DataType.BOOLEAN;
          case 5, 6, 7, 8, 9, 10, 11, 12 -> DataType.INTEGER;
          case 13, 14, 15 -> DataType.of(DataType.Kind.FLOAT);
          case 16 -> DataType.TIMESTAMP;
          default -> DataType.TEXT;
        };
    return of(
        settings.text("ID"),
        "$Project::" + tag.attribute("Name"),
        type,
        settings.text("Value"),
        "",
        settings.isSet("Sensitive"));
  }

  private static DataType variantType(String code) {
    return switch (code) {
      case "8" -> DataType.TEXT;
      case "2", "3", "16", "17", "18", "19", "20", "21" -> DataType.INTEGER;
      case "4", "5", "14" -> DataType.of(DataType.Kind.FLOAT);
      case "7" -> DataType.TIMESTAMP;
      case "11" -> DataType.BOOLEAN;
      default -> DataType.of(DataType.Kind.OTHER);
    };
  }

  private static Variable of(
      String id, String name, DataType type, String value, String expression, boolean sensitive) {
    return sensitive || (type.isText() && SECRET_NAME.matcher(name).find())
        ? new Variable(id, name, type, "", "", true)
        : new Variable(id, name, type, plain(value, type), expression, false);
  }

  /** As Flatbed would write it. */
  private static String plain(String value, DataType type) {
    if (type.is(DataType.Kind.BOOLEAN)) {
      return String.valueOf(value.matches("(?i)true|-?1"));
    } else if (type.hasDate() && AMERICAN_DATE.matcher(value).matches()) {
      try {
        return LocalDateTime.parse(
                value.contains(":") ? value : value + " 12:00:00 AM",
                DateTimeFormatter.ofPattern("M/d/yyyy h:mm:ss a", Locale.ROOT))
            .format(DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss", Locale.ROOT));
      } catch (DateTimeParseException notAmerican) {
        return value;
      }
    }
    return value;
  }
}
