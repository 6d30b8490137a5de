package io.flatbed.plugin.excel;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.LongStream;

/** A workbook's table of strings, on disk. Memory holds where each ends, and some recently used. */
final class SharedStrings implements Closeable {
  private static final int CACHED = 4096;
  private static final int LONGEST_CACHED = 256;

  private final Path path;
  private final RandomAccessFile file;
  private final String[] cache = new String[CACHED];
  private final int[] cachedIndex = new int[CACHED];
  private long[] ends = {0};

  SharedStrings(Path path) throws IOException {
    this.path = path;
    file = new RandomAccessFile(path.toFile(), "r");
    Arrays.fill(cachedIndex, -1);
  }

  void addAll(Xml table) throws IOException {
    LongStream.Builder offsets = LongStream.builder().add(0);
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(path))) {
      long offset = 0;
      while (table.nextInside("sst")) {
        if (table.name().equals("si")) {
          byte[] text = table.richText().getBytes(UTF_8);
          out.write(text);
          offset += text.length;
          offsets.add(offset);
        }
      }
    }
    table.finish();
    ends = offsets.build().toArray();
  }

  synchronized String get(int index) throws IOException {
    if (index < 0 || index >= ends.length - 1) {
      throw Workbook.damaged();
    }
    int slot = index % CACHED;
    if (cachedIndex[slot] == index) {
      return cache[slot];
    }
    byte[] bytes = new byte[(int) (ends[index + 1] - ends[index])];
    file.seek(ends[index]);
    file.readFully(bytes);
    String text = new String(bytes, UTF_8);
    if (bytes.length <= LONGEST_CACHED) {
      cache[slot] = text;
      cachedIndex[slot] = index;
    }
    return text;
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
