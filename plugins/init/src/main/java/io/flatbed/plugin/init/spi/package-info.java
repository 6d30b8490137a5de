/** Writes pipelines, for any command that drafts them. */
@NullMarked
package io.flatbed.plugin.init.spi;

import org.jspecify.annotations.NullMarked;
