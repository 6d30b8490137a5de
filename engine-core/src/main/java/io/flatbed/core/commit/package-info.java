/**
 * The one way in which anything is written: journal, decide, then follow up, with recovery on the
 * same path.
 */
@NullMarked
package io.flatbed.core.commit;

import org.jspecify.annotations.NullMarked;
