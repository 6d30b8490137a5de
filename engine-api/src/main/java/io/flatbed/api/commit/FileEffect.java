package io.flatbed.api.commit;

import io.flatbed.api.option.Template;

/**
 * A sink writes files.
 *
 * @param path as the pipeline has it, with any placeholders that the sink fills itself
 * @param overwrites whether it may replace or delete files that are there
 * @param appends whether it adds to them, so that the same content must not come twice
 */
public record FileEffect(Template path, boolean overwrites, boolean appends) implements Effect {
  /** Of a sink that does not append. */
  public FileEffect(Template path, boolean overwrites) {
    this(path, overwrites, false);
  }
}
