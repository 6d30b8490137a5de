/** Reads text whose fields are told apart by their positions. */
@NullMarked
package io.flatbed.plugin.fixedwidth;

import org.jspecify.annotations.NullMarked;
