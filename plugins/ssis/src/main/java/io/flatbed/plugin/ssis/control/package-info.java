/** Translates a package's control flow, and arranges its tasks into pipelines. */
@NullMarked
package io.flatbed.plugin.ssis.control;

import org.jspecify.annotations.NullMarked;
