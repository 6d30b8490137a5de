/** Where files lie, and how their bytes are packed. */
@NullMarked
package io.flatbed.api.store;

import org.jspecify.annotations.NullMarked;
