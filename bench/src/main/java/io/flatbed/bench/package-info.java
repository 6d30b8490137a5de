/** The benchmark. It knows the product only by its start script. */
@NullMarked
package io.flatbed.bench;

import org.jspecify.annotations.NullMarked;
