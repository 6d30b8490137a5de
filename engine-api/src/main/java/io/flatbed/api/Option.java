package io.flatbed.api;

import io.flatbed.api.option.Named;
import io.flatbed.api.option.Secret;
import io.flatbed.api.option.Template;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Documents a record component as a YAML option; {@code shortRows} is written {@code short-rows}.
 *
 * <p>An option may be left out if it has a {@link #byDefault default}, is {@link Nullable}, is a
 * boolean, list or map, or is a record whose own options may all be left out. Its type is one of
 * {@code String}, {@code boolean}, {@code int}, {@code long}, their boxes, {@link BigDecimal},
 * {@link Path}, {@link Duration}, {@link Charset}, an enum, {@link Template}, {@link Secret},
 * {@link Named}, a class with a {@code public static parse(String)} that throws {@link
 * IllegalArgumentException}, a record of further options, or a {@link List} or {@code Map<String,
 * ?>} of these.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Option {
  /** What the option does, as a sentence. */
  String value() default "";

  /** The option's name, where Java does not allow it for a component. */
  String name() default "";

  /** The default, as it would be written in YAML. */
  String byDefault() default "";

  /** Where in the YAML, or on the command line, the option stands. */
  Form form() default Form.KEYED;

  /**
   * The placeholders that the step itself fills in a {@link Template}, such as {@code part}. One
   * that ends in a dot or colon is a prefix.
   */
  String[] fills() default {};

  /** The ways to write an option. */
  enum Form {
    /** Under its own name. */
    KEYED,
    /** Under its name, or alone in place of the whole record: {@code files: inbox/*.csv}. */
    SHORTHAND,
    /** Always in place of the whole record; for a {@link Command}, a positional argument. */
    INLINE,
    /** A record whose own options stand directly among those of the outer one. */
    FLAT
  }
}
