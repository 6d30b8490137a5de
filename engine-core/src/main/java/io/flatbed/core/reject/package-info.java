/** Keeps the problems of a delivery, and writes and reads the reject file. */
@NullMarked
package io.flatbed.core.reject;

import org.jspecify.annotations.NullMarked;
