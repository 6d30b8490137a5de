package io.flatbed.api;

import java.io.IOException;
import java.io.OutputStream;
import org.pf4j.ExtensionPoint;

/** Prints records for a {@link Command}, in the format of the sink that has the same name. */
public interface Printer extends ExtensionPoint {
  /** Prints all that the reader has, and closes neither argument. */
  void print(RecordReader records, OutputStream out) throws IOException;
}
