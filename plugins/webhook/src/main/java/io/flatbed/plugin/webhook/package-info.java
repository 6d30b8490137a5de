/** Results as HTTP posts. */
@NullMarked
package io.flatbed.plugin.webhook;

import org.jspecify.annotations.NullMarked;
