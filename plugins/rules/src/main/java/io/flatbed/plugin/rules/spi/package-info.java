/** Expressions, for this plugin and for others that evaluate them. */
@NullMarked
package io.flatbed.plugin.rules.spi;

import org.jspecify.annotations.NullMarked;
