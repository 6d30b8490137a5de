/** How sinks take part in a delivery's one commit. */
@NullMarked
package io.flatbed.api.commit;

import org.jspecify.annotations.NullMarked;
