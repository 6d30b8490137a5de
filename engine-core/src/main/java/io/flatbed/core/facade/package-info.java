/** What stands behind the interfaces of the public package. */
@NullMarked
package io.flatbed.core.facade;

import org.jspecify.annotations.NullMarked;
