package io.flatbed.core.disk;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Streams;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Makes names that every file system can hold. */
public final class FileNames {
  private static final Pattern WINDOWS_DEVICE =
      Pattern.compile("(?is)(con|prn|aux|nul|com\\d|lpt\\d)(\\..*)?");

  /** How the names of the engine's hidden files start. */
  public static final String OWN = ".flatbed-";

  private static final int LONGEST_BYTES = 255;
  private static final int LONGEST_EXTENSION = 16;
  private static final String URI_START = "file:///";

  private FileNames() {}

  /**
   * Turns data into part of a name: each unsafe character as %XX, and nothing at all as a lone %.
   * No two values share one.
   */
  public static String escape(String value) {
    StringBuilder safe = new StringBuilder();
    boolean device = WINDOWS_DEVICE.matcher(value).matches();
    for (int at = 0; at < value.length(); at++) {
      char c = value.charAt(at);
      boolean atEdge = at == 0 || at == value.length() - 1;
      if (Character.isISOControl(c)
          || "/\\:*?\"<>|%".indexOf(c) >= 0
          || (atEdge && (c == '.' || c == ' '))
          || (device && at == 0)) {
        safe.append('%').append(HexFormat.of().withUpperCase().toHexDigits((byte) c));
      } else {
        safe.append(c);
      }
    }
    return value.isEmpty() ? "%" : safe.toString();
  }

  /**
   * A real file's name as it is, unless this machine would take it for more or less than a name.
   */
  public static String onLocalDisk(String name) {
    try {
      Path path = Path.of(name);
      return path.getRoot() == null && path.getNameCount() == 1 ? name : escape(name);
    } catch (InvalidPathException e) {
      return escape(name).replaceAll("\\P{ASCII}", "_");
    }
  }

  /** The same for another store, whose machine may be one that parts names at a backslash. */
  public static String inOtherStore(String name) {
    return name.replace("\\", escape("\\"));
  }

  /** Where a file goes in a folder of any store, under its own name. */
  public static Path inside(Path folder, Path file) {
    String name = file.getFileName().toString();
    if (folder instanceof RemotePath) {
      return folder.resolve(inOtherStore(name));
    }
    return file instanceof RemotePath
        ? folder.resolve(onLocalDisk(name))
        : folder.resolve(file.getFileName());
  }

  /** Whether it is one of the engine's hidden files. */
  public static boolean isOwn(Path file) {
    return file.getFileName().toString().startsWith(OWN);
  }

  /** Whether each name in a path is short enough. */
  public static boolean fit(Path path) {
    return Streams.stream(path)
        .allMatch(name -> name.toString().getBytes(UTF_8).length <= LONGEST_BYTES);
  }

  /** The first {@link #counted} name that no file has. */
  public static Path free(Path wanted) {
    int counter = 1;
    while (Files.exists(counted(wanted, counter), LinkOption.NOFOLLOW_LINKS)) {
      counter++;
    }
    return counted(wanted, counter);
  }

  /** A name that a store calls free and that is not among some others, to which it is added. */
  public static Path freeAmong(Path wanted, UnaryOperator<Path> inStore, Set<Path> others) {
    for (int counter = 1; ; counter++) {
      Path name = inStore.apply(counted(wanted, counter));
      if (others.add(name)) {
        return name;
      }
    }
  }

  /** The path with a counter past 1 before its extension, and its name cut short if need be. */
  public static Path counted(Path wanted, int counter) {
    if (counter == 1 && fit(wanted.getFileName())) {
      return wanted;
    }
    String name = wanted.getFileName().toString();
    int dot = name.lastIndexOf('.');
    int stem = dot > 0 && name.length() - dot <= LONGEST_EXTENSION ? dot : name.length();
    String end = (counter == 1 ? "" : "_" + counter) + name.substring(stem);
    while ((name.substring(0, stem) + end).getBytes(UTF_8).length > LONGEST_BYTES) {
      stem = name.offsetByCodePoints(stem, -1);
    }
    return wanted.resolveSibling(name.substring(0, stem) + end);
  }

  /**
   * Whether a path has bytes that are not text in the system's encoding, which its string loses.
   */
  public static boolean isGarbled(Path path) {
    return path.toString().indexOf('\uFFFD') >= 0;
  }

  /** An absolute path as text from which {@link #restore} gives it back, byte for byte. */
  public static String store(Path path) {
    return isGarbled(path) && !(path instanceof RemotePath)
        ? path.toUri().toString()
        : path.toString();
  }

  /** A path that {@link #store} or a report has as text. */
  public static Path restore(String stored) {
    if (stored.startsWith(URI_START)) {
      return Path.of(URI.create(stored));
    }
    return RemotePath.connectionOf(stored).isPresent() ? RemotePath.parse(stored) : Path.of(stored);
  }
}
