/** The table in which a database records the deliveries that it has committed. */
@NullMarked
package io.flatbed.plugin.database.ledger;

import org.jspecify.annotations.NullMarked;
