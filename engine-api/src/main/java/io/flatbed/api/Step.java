package io.flatbed.api;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.pf4j.Extension;

/**
 * Names a record as an extension, and lists it in its plugin's extension index.
 *
 * <p>Each component is an {@link Option}. The record's constructor may throw {@link
 * IllegalArgumentException} for options that do not fit together; the engine reports the message
 * with the step's line in the pipeline.
 */
@Extension
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Step {
  /** The key under which a pipeline names the step, in lower case with hyphens. */
  String name();

  /** One sentence for {@code flatbed plugins}. */
  String doc();
}
