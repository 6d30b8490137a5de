/** Where and in what form a pipeline keeps its own records. */
@NullMarked
package io.flatbed.core.state;

import org.jspecify.annotations.NullMarked;
