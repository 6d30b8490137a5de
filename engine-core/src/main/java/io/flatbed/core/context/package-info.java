/** What the engine offers a plugin outside any delivery. */
@NullMarked
package io.flatbed.core.context;

import org.jspecify.annotations.NullMarked;
