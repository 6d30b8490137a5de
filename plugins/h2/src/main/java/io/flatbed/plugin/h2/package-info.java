/** The embedded database. */
@NullMarked
package io.flatbed.plugin.h2;

import org.jspecify.annotations.NullMarked;
