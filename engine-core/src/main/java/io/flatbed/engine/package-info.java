/**
 * Flatbed as a library. Start at {@link io.flatbed.engine.Engine}; every other package of this jar
 * is internal.
 */
@NullMarked
package io.flatbed.engine;

import org.jspecify.annotations.NullMarked;
