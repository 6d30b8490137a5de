/** The local disk as a store. */
@NullMarked
package io.flatbed.core.store;

import org.jspecify.annotations.NullMarked;
