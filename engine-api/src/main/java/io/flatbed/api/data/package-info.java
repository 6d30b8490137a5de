/**
 * Rows and their types. Every value, whatever its type, is held as UTF-8 text in the one spelling
 * that {@link io.flatbed.api.data.Values} defines, so that most steps never make an object for a
 * cell. Apart from builders and {@link io.flatbed.api.data.Row}, all that is here is immutable: it
 * may be kept, and shared between threads.
 */
@NullMarked
package io.flatbed.api.data;

import org.jspecify.annotations.NullMarked;
