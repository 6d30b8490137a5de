/** Puts together the parts of a run. */
@NullMarked
package io.flatbed.core.wiring;

import org.jspecify.annotations.NullMarked;
