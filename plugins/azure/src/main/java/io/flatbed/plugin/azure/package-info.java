/** Azure Blob containers as stores. */
@NullMarked
package io.flatbed.plugin.azure;

import org.jspecify.annotations.NullMarked;
