/** Turns a pipeline's YAML into records, reporting every mistake at once with its line. */
@NullMarked
package io.flatbed.core.pipeline;

import org.jspecify.annotations.NullMarked;
