/** Puts the engine together, behind the interfaces of its public package. */
@NullMarked
package io.flatbed.core.wiring;

import org.jspecify.annotations.NullMarked;
