/** Shares an input's records out to a cluster, and takes back what it has made of them. */
@NullMarked
package io.flatbed.core.share;

import org.jspecify.annotations.NullMarked;
