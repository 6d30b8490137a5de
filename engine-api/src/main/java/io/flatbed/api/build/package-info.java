/** What a plugin's build runs. */
@NullMarked
package io.flatbed.api.build;

import org.jspecify.annotations.NullMarked;
