/** Runs a cluster's assignments on Spark. It knows nothing of the engine but one class's name. */
@NullMarked
package io.flatbed.spark;

import org.jspecify.annotations.NullMarked;
