/**
 * Calls into plugins: under their class loaders, with their failures named, and watched for hangs.
 */
@NullMarked
package io.flatbed.core.step;

import org.jspecify.annotations.NullMarked;
