package io.flatbed.core.disk;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Preconditions;
import com.google.common.base.Splitter;
import com.google.common.collect.Streams;
import io.flatbed.api.problem.PipelineException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.ProviderMismatchException;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The name of a file in another store, such as {@code partner:/out/a.csv}. It has no file system,
 * so nothing can take it for a local file, and it may hold what Windows allows in none.
 *
 * @param connection null if it is relative
 */
public record RemotePath(@Nullable String connection, List<String> names) implements Path {
  /** One letter is a drive's. */
  private static final Pattern START = Pattern.compile("([A-Za-z][\\w+.-]+):");

  public RemotePath {
    names = List.copyOf(names);
  }

  /** The connection with whose name a text starts. */
  public static Optional<String> connectionOf(String text) {
    Matcher start = START.matcher(text);
    return start.lookingAt() ? Optional.of(start.group(1)) : Optional.empty();
  }

  /** Reads what {@link #toString} gives. */
  public static RemotePath parse(String text) {
    String connection = connectionOf(text).orElseThrow();
    return new RemotePath(connection, List.of()).resolve(text.substring(connection.length() + 1));
  }

  /** The path as its server knows it. */
  public String onServer() {
    return "/" + String.join("/", names);
  }

  @Override
  public String toString() {
    return connection == null ? String.join("/", names) : connection + ":" + onServer();
  }

  @Override
  public FileSystem getFileSystem() {
    throw new PipelineException(this + " is in another store, but a local file is needed here");
  }

  @Override
  public boolean isAbsolute() {
    return connection != null;
  }

  @Override
  public @Nullable Path getRoot() {
    return isAbsolute() ? new RemotePath(connection, List.of()) : null;
  }

  @Override
  public @Nullable Path getFileName() {
    return names.isEmpty() ? null : getName(names.size() - 1);
  }

  @Override
  public @Nullable RemotePath getParent() {
    return names.size() > (isAbsolute() ? 0 : 1)
        ? new RemotePath(connection, names.subList(0, names.size() - 1))
        : null;
  }

  @Override
  public int getNameCount() {
    return names.size();
  }

  @Override
  public Path getName(int index) {
    return subpath(index, index + 1);
  }

  @Override
  public Path subpath(int from, int to) {
    return new RemotePath(null, names.subList(from, to));
  }

  @Override
  public boolean startsWith(Path other) {
    return other instanceof RemotePath start
        && Objects.equals(connection, start.connection)
        && Collections.indexOfSubList(names, start.names) == 0;
  }

  @Override
  public boolean startsWith(String other) {
    return (this + "/").startsWith(other.endsWith("/") ? other : other + "/");
  }

  @Override
  public boolean endsWith(Path other) {
    return endsWith(other.toString());
  }

  @Override
  public boolean endsWith(String other) {
    return ("/" + this).endsWith("/" + other);
  }

  @Override
  public RemotePath normalize() {
    Deque<String> kept = new ArrayDeque<>();
    for (String name : names) {
      if (name.equals("..")) {
        kept.pollLast();
      } else if (!name.equals(".")) {
        kept.add(name);
      }
    }
    return new RemotePath(connection, List.copyOf(kept));
  }

  @Override
  public Path resolve(Path other) {
    return other.isAbsolute()
        ? other
        : resolve(Streams.stream(other).map(Path::toString).collect(joining("/")));
  }

  @Override
  public RemotePath resolve(String other) {
    List<String> all = new ArrayList<>(names);
    Splitter.on('/').omitEmptyStrings().split(other).forEach(all::add);
    return new RemotePath(connection, all);
  }

  @Override
  public RemotePath resolveSibling(String other) {
    return requireNonNullElse(getParent(), new RemotePath(connection, List.of())).resolve(other);
  }

  /** Only for what is inside this folder. */
  @Override
  public Path relativize(Path inside) {
    Preconditions.checkArgument(inside.startsWith(this), "%s is not in %s", inside, this);
    return inside.subpath(names.size(), inside.getNameCount());
  }

  @Override
  public URI toUri() {
    throw new UnsupportedOperationException(this + " has no URI");
  }

  @Override
  public Path toAbsolutePath() {
    return this;
  }

  @Override
  public Path toRealPath(LinkOption... options) {
    return normalize();
  }

  @Override
  public WatchKey register(
      WatchService watcher, WatchEvent.Kind<?>[] events, WatchEvent.Modifier... modifiers) {
    throw new ProviderMismatchException();
  }

  @Override
  public int compareTo(Path other) {
    return toString().compareTo(other.toString());
  }
}
