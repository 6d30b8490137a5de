package io.flatbed.core.input;

import io.flatbed.api.Scope;
import io.flatbed.api.option.ByteSize;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.api.store.Codec;
import io.flatbed.core.codec.Codecs;
import io.flatbed.core.disk.FileNames;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Finds the files inside an archive. Several are unpacked to scratch files, since not every format
 * can seek.
 */
public record Unpacker(ByteSize limit, Scope.Factory<Path> scratch) {
  private static final int MOST_ENTRIES = 10_000;

  /**
   * A file's content, or that of one inside it.
   *
   * @param entry its name in the archive, or empty if it has none
   */
  public record Unpacked(String entry, long size, FileInput input) {}

  /**
   * The wanted contents of a local file, by name.
   *
   * @param name its name in its store, which says whether it is packed
   */
  public List<Unpacked> unpack(Path name, Path file, Predicate<String> wanted) throws IOException {
    Optional<Codec> codec = Codecs.ofInput(name);
    List<String> entries = codec.isPresent() ? list(codec.get(), file) : List.of("");
    if (entries.size() == 1
        && (entries.get(0).isEmpty()
            || (wanted.test(entries.get(0))
                && Codecs.ofInput(Path.of(FileNames.escape(entries.get(0)))).isEmpty()))) {
      return List.of(
          new Unpacked(entries.get(0), Files.size(file), new FileInput(name, file, limit)));
    }
    List<Unpacked> contents = new ArrayList<>();
    try (PackedFile packed = new PackedFile(codec.orElseThrow(), file, limit)) {
      for (Optional<Codec.Entry> entry = packed.next(); entry.isPresent(); entry = packed.next()) {
        if (wanted.test(nameOf(entry.get()))) {
          contents.add(copy(packed, entry.get()));
        }
      }
    }
    if (contents.isEmpty()) {
      throw new RejectedException(
          "zip-entries", "the archive holds no file to read; send it again with its data");
    }
    contents.sort(Comparator.comparing(Unpacked::entry));
    return contents;
  }

  private List<String> list(Codec codec, Path file) throws IOException {
    Set<String> names = new LinkedHashSet<>();
    try (PackedFile packed = new PackedFile(codec, file, limit)) {
      for (Optional<Codec.Entry> entry = packed.next(); entry.isPresent(); entry = packed.next()) {
        if (!names.add(nameOf(entry.get()))) {
          throw new RejectedException(
              "zip-entries",
              "the archive holds two files named "
                  + nameOf(entry.get())
                  + "; rename or remove one");
        }
        if (names.size() > MOST_ENTRIES) {
          throw new RejectedException(
              "zip-entries",
              "the archive holds more than " + MOST_ENTRIES + " files; send them in several");
        }
      }
    }
    return List.copyOf(names);
  }

  private Unpacked copy(PackedFile packed, Codec.Entry entry) throws IOException {
    Path copy = scratch.make();
    try (InputStream in = packed.open(entry, position -> {});
        OutputStream out = Files.newOutputStream(copy)) {
      long size = in.transferTo(out);
      return new Unpacked(
          nameOf(entry),
          size,
          new FileInput(Path.of(FileNames.escape(nameOf(entry))), copy, limit));
    }
  }

  private static String nameOf(Codec.Entry entry) {
    return entry.name().replace('\\', '/').replaceFirst("^(\\.?/)+", "");
  }
}
