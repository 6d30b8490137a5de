package io.flatbed.core.inbox;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.flatbed.api.option.Template;
import io.flatbed.api.problem.FailedException;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.api.store.Store;
import io.flatbed.api.store.StoredFile;
import io.flatbed.core.config.DeliveryValues;
import io.flatbed.core.config.FilesOptions;
import io.flatbed.core.config.Pipeline;
import io.flatbed.core.config.Workspace;
import io.flatbed.core.disk.Disk;
import io.flatbed.core.disk.FileNames;
import io.flatbed.core.disk.JunkFiles;
import io.flatbed.core.disk.RemotePath;
import io.flatbed.engine.Cancellation;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Lists a pipeline's files, in the order in which they load. */
@Singleton
public final class Inbox {
  private static final Pattern UNFINISHED =
      Pattern.compile("(?is).*\\.(part|filepart|tmp|crdownload)");

  private static final Pattern YAML = Pattern.compile("(?is).*\\.ya?ml");
  private static final Pattern SINKS = Pattern.compile("(?m)(?:^|[{,]\\s*)\"?sinks\"?\\s*:");
  private static final int YAML_START = 3 << 20;
  private static final Duration POLL = Duration.ofMillis(200);
  private static final Duration LONGEST_WAIT = Duration.ofHours(1);

  private final FilesOptions options;
  private final Workspace workspace;
  private final Clock clock;
  private final Store store;
  private final @Nullable Glob glob;

  /** When each file of the latest listing was first listed, if its own time says nothing. */
  private volatile Map<StoredFile, Instant> firstListed = Map.of();

  private volatile Optional<Path> withoutMarker = Optional.empty();

  @Inject
  public Inbox(Pipeline pipeline, Clock clock, Store store) {
    this.store = store;
    this.options = pipeline.files();
    this.workspace = pipeline.workspace();
    this.clock = clock;
    String pattern = options.path();
    glob = pattern == null ? null : new Glob(store, workspace.paths(), pattern);
  }

  /** Whether a file that the pipeline itself puts at this path would be picked up. */
  public boolean covers(Path file) {
    return glob != null
        && glob.matches(file)
        && !options.excepts(String.valueOf(file.getFileName()));
  }

  /** The files that match and whose marker is there, whether or not they were seen before. */
  public List<InboxFile> list() throws IOException {
    if (glob == null) {
      throw new PipelineException(
          "the pipeline has no files; name a file after it, or add files: inbox/*.csv");
    }
    List<InboxFile> found = new ArrayList<>();
    List<InboxFile> unready = new ArrayList<>();
    List<StoredFile> matching = glob.list();
    Instant now = clock.instant();
    firstListed =
        matching.stream()
            .filter(Inbox::mustBeWatched)
            .collect(Collectors.toMap(file -> file, file -> firstListed.getOrDefault(file, now)));
    for (StoredFile file : matching) {
      ifData(file).ifPresent(data -> (isReady(data) ? found : unready).add(data));
    }
    Set<Path> markers = found.stream().map(InboxFile::marker).collect(Collectors.toSet());
    // A glob may match the markers too, which have none of their own.
    withoutMarker =
        unready.stream().map(InboxFile::path).filter(file -> !markers.contains(file)).findFirst();
    Comparator<InboxFile> byName = Comparator.comparing(InboxFile::path);
    found.sort(
        options.order() == FilesOptions.Order.NAME
            ? byName
            : Comparator.comparingLong((InboxFile inboxFile) -> inboxFile.version().modified())
                .thenComparing(byName));
    return found;
  }

  /** Whether nothing at all matches the glob. */
  public boolean isEmpty() throws IOException {
    return glob == null || glob.list().isEmpty();
  }

  /** A file of the latest listing that matches, but whose marker has not come. */
  public Optional<Path> firstWithoutMarker() {
    return withoutMarker;
  }

  /** The file at a path, if {@link #list} would have it now. */
  public Optional<InboxFile> listed(Path path) throws IOException {
    Optional<StoredFile> stored = covers(path) ? store.find(path) : Optional.empty();
    return stored.isEmpty() ? Optional.empty() : ifListed(stored.get());
  }

  private Optional<InboxFile> ifListed(StoredFile matching) throws IOException {
    return ifData(matching).filter(this::isReady);
  }

  private Optional<InboxFile> ifData(StoredFile matching) throws IOException {
    String name = matching.path().getFileName().toString();
    return JunkFiles.isNamed(name)
            || UNFINISHED.matcher(name).matches()
            || options.excepts(name)
            || isPipeline(matching.path())
        ? Optional.empty()
        : describe(matching, false);
  }

  /** What the command line means by a path, which may start with a connection's name. */
  public Path locate(Path given) {
    return RemotePath.connectionOf(given.toString())
            .filter(workspace.paths().connections()::contains)
            .isPresent()
        ? workspace.paths().resolve(given.toString())
        : given.toAbsolutePath().normalize();
  }

  /**
   * Throws unless a file of this name would be listed. Files that come together may also come in a
   * zip.
   */
  public void requireFitting(String name) {
    String pattern = requireNonNullElse(options.path(), "");
    if (name.isEmpty()
        || !FileNames.escape(name).equals(name.replace("%", "%25"))
        || !FileNames.fit(Path.of(name))) {
      throw new PipelineException(
          "a file's name must be short, have no dot at either end, and hold none of / \\ : * ? \" <"
              + " > |; rename it");
    } else if (JunkFiles.isNamed(name)
        || UNFINISHED.matcher(name).matches()
        || (glob == null && YAML.matcher(name).matches())) {
      throw new PipelineException(
          name + " is not the name of a data file; choose another file, or rename it");
    } else if (glob != null
        && !glob.matchesName(name)
        && !(options.together() && name.toLowerCase(Locale.ROOT).endsWith(".zip"))) {
      throw new PipelineException(
          "this feed takes files named like "
              + pattern.substring(pattern.lastIndexOf('/') + 1)
              + "; choose another file, or rename it");
    } else if (options.excepts(name)) {
      throw new PipelineException(
          "this feed passes over files named " + name + "; choose another file, or rename it");
    } else if (options.valuesOf(name).isEmpty()) {
      throw new PipelineException(
          "this feed takes files whose names match "
              + requireNonNull(options.match()).pattern().pattern()
              + "; rename it");
    }
  }

  /** A file that the command line names. */
  public InboxFile named(Path given) throws IOException {
    Path file = locate(given);
    if (file instanceof RemotePath ? !store.exists(file) : !Files.isRegularFile(file)) {
      throw new PipelineException(
          given + ": " + (store.exists(file) ? "is not a file" : "no such file"));
    }
    if (isPipeline(file)) {
      throw new PipelineException(
          given + ": is a pipeline or its connections, not data; run one pipeline at a time");
    }
    return find(file, true)
        .orElseThrow(() -> new PipelineException(given + ": its name does not fit files.match"));
  }

  /**
   * Waits until a file has been unchanged for {@code settle}; gives nothing if it goes away, or the
   * wait is cancelled.
   */
  public Optional<InboxFile> awaitSettled(InboxFile listed, Cancellation cancellation)
      throws IOException {
    Instant start = clock.instant();
    Settling settling = settling(listed);
    while (true) {
      Optional<InboxFile> current = find(listed.path(), false);
      if (current.isEmpty()) {
        return current;
      }
      settling = settling.seen(current.get().version(), clock.instant());
      if (hasSettled(settling)) {
        return current;
      }
      if (settling.since().isAfter(start.plus(LONGEST_WAIT))) {
        throw new FailedException(
            listed.path() + " has kept changing for an hour; run again when it is complete");
      }
      if (cancellation.await(POLL)) {
        return Optional.empty();
      }
    }
  }

  /** Whether a file can be looked into with no harm to its upload. */
  public boolean mayFetch(InboxFile file) {
    return file.named() || !mustBeWatched(file.stored()) || hasSettled(settling(file));
  }

  /** Like {@link #list}, once the files that were there {@link #mayFetch may be fetched}. */
  public List<InboxFile> listFetchable() throws IOException {
    List<InboxFile> listing = list();
    List<InboxFile> arriving = listing.stream().filter(file -> !mayFetch(file)).toList();
    if (arriving.isEmpty()) {
      return listing;
    }
    Map<InboxFile, Optional<InboxFile>> settled = new HashMap<>();
    for (InboxFile file : arriving) {
      settled.put(file, awaitSettled(file, new Cancellation()));
    }
    return listing.stream()
        .flatMap(file -> settled.getOrDefault(file, Optional.of(file)).stream())
        .toList();
  }

  /** Begins to watch a file. */
  public Settling settling(InboxFile listed) {
    return new Settling(
        listed.version(),
        firstListed.getOrDefault(listed.stored(), clock.instant()),
        mustBeWatched(listed.stored()));
  }

  /** A server's clock may be behind, and make a file that is still arriving look old. */
  private static boolean mustBeWatched(StoredFile file) {
    return file.path() instanceof RemotePath && file.version().tag() == null;
  }

  /** Whether a file has been still for {@code settle}. */
  public boolean hasSettled(Settling file) {
    return file.stillFor(clock.instant()).compareTo(options.settle()) >= 0;
  }

  private boolean isPipeline(Path file) throws IOException {
    if (workspace.identity().files().paths().contains(file)) {
      return true;
    }
    if (file instanceof RemotePath || !YAML.matcher(file.getFileName().toString()).matches()) {
      return false;
    }
    try (InputStream in = Files.newInputStream(file)) {
      return SINKS.matcher(new String(in.readNBytes(YAML_START), ISO_8859_1)).find();
    } catch (NoSuchFileException gone) {
      return false;
    }
  }

  private Optional<InboxFile> find(Path file, boolean named) throws IOException {
    Optional<StoredFile> stored = store.find(file);
    return stored.isEmpty() ? Optional.empty() : describe(stored.get(), named);
  }

  private Optional<InboxFile> describe(StoredFile file, boolean named) throws IOException {
    Optional<Map<String, String>> values = options.valuesOf(file.path().getFileName().toString());
    return values.isEmpty()
        ? Optional.empty()
        : Optional.of(new InboxFile(file, values.get(), marker(file.path(), values.get()), named));
  }

  private boolean isReady(InboxFile inboxFile) {
    return options.ready() == null || inboxFile.marker() != null;
  }

  private @Nullable Path marker(Path file, Map<String, String> values) throws IOException {
    Template ready = options.ready();
    if (ready == null) {
      return null;
    }
    Path marker =
        file.resolveSibling(
            new DeliveryValues(workspace, "", OffsetDateTime.now(clock), values).fill(ready));
    if (FileNames.isGarbled(marker)) {
      // Its name was made from text that lacks the bytes which the real one has.
      return store
          .list(Disk.parent(file), 1, sibling -> sibling.toString().equals(marker.toString()))
          .stream()
          .map(StoredFile::path)
          .findFirst()
          .orElse(null);
    }
    return store.exists(marker) ? marker : null;
  }
}
