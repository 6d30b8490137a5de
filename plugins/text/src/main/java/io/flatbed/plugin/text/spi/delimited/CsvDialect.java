package io.flatbed.plugin.text.spi.delimited;

import static java.nio.charset.StandardCharsets.UTF_8;

/** The characters that structure a file. Any may be empty, for a file that has no such thing. */
record CsvDialect(String delimiter, String quote, String escape, String comment) {
  /** Whether fields can be taken as spans of the file's own bytes. */
  boolean hasFastPath() {
    return delimiter.getBytes(UTF_8).length <= 1 && escape.isEmpty();
  }
}
