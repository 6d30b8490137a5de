/** OpenPGP for inputs and outputs. */
@NullMarked
package io.flatbed.plugin.pgp;

import org.jspecify.annotations.NullMarked;
