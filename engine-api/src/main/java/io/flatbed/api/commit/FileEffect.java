package io.flatbed.api.commit;

import io.flatbed.api.option.Template;

/**
 * A sink writes files.
 *
 * @param path as the pipeline has it, with any placeholders that the sink fills itself
 * @param overwrites whether it may replace or delete files that are there
 */
public record FileEffect(Template path, boolean overwrites) implements Effect {}
