/** Who is asking, from where, and what they may do. */
@NullMarked
package io.flatbed.console.access;

import org.jspecify.annotations.NullMarked;
