/** Reads a pipeline's YAML into records. It changes nothing. */
@NullMarked
package io.flatbed.core.config;

import org.jspecify.annotations.NullMarked;
