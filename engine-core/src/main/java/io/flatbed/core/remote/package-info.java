/** Makes whole stores of plugins' connections, and picks the store for each path. */
@NullMarked
package io.flatbed.core.remote;

import org.jspecify.annotations.NullMarked;
