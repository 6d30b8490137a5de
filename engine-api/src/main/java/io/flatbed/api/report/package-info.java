/** What became of a delivery. */
@NullMarked
package io.flatbed.api.report;

import org.jspecify.annotations.NullMarked;
