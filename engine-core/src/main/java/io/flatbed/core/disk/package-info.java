/** Operations on the local disk that survive a crash, and names that it can hold. */
@NullMarked
package io.flatbed.core.disk;

import org.jspecify.annotations.NullMarked;
