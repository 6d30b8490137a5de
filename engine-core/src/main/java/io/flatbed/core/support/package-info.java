/** Small tools that several legs of the engine share. */
@NullMarked
package io.flatbed.core.support;

import org.jspecify.annotations.NullMarked;
