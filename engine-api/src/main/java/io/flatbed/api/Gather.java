package io.flatbed.api;

import io.flatbed.api.data.Schema;
import java.io.IOException;
import org.pf4j.ExtensionPoint;

/**
 * A step that must see every row before it gives any, as a sort does. It ends one flow of rows, and
 * is the source of the next. It sees the rows of all of a delivery's inputs, and none of a record
 * that is known to be bad.
 */
public interface Gather extends ExtensionPoint {
  /** Resolves names against the incoming columns, once for each pass and before a row moves. */
  Gathering bind(Schema input, Context context) throws IOException;
}
