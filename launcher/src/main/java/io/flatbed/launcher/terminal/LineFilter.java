package io.flatbed.launcher.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.function.UnaryOperator;

/** Passes UTF-8 on a whole line at a time, through a filter. */
final class LineFilter extends OutputStream {
  private final OutputStream out;
  private final UnaryOperator<String> filter;
  private final ByteArrayOutputStream line = new ByteArrayOutputStream();

  LineFilter(OutputStream out, UnaryOperator<String> filter) {
    this.out = out;
    this.filter = filter;
  }

  @Override
  public synchronized void write(int value) throws IOException {
    line.write(value);
    if (value == '\n') {
      out.write(filter.apply(line.toString(UTF_8)).getBytes(UTF_8));
      out.flush();
      line.reset();
    }
  }

  @Override
  public synchronized void write(byte[] bytes, int from, int length) throws IOException {
    for (int at = from; at < from + length; at++) {
      write(bytes[at]);
    }
  }
}
