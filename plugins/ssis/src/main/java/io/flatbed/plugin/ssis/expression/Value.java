package io.flatbed.plugin.ssis.expression;

import io.flatbed.api.option.Template;
import io.flatbed.plugin.ssis.model.DataType;
import io.flatbed.plugin.ssis.support.Texts;
import java.util.Optional;

/** What a variable or a property comes to: a constant, or text that Flatbed fills in as it runs. */
public record Value(Template text, DataType type) {
  public static final Value NOW =
      new Value(Texts.placeholder("time:yyyy-MM-dd HH:mm:ss"), DataType.TIMESTAMP);

  public static Value of(String text) {
    return new Value(Texts.literal(text), DataType.TEXT);
  }

  public Optional<String> constant() {
    return Texts.constant(text);
  }
}
