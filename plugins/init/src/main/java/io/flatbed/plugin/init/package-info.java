/** The command that drafts a pipeline from samples. */
@NullMarked
package io.flatbed.plugin.init;

import org.jspecify.annotations.NullMarked;
