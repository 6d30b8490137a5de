/** What a database has had: whether a delivery may load, and whether any has been lost. */
@NullMarked
package io.flatbed.core.ledger;

import org.jspecify.annotations.NullMarked;
