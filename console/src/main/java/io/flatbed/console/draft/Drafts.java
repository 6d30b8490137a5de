package io.flatbed.console.draft;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.google.common.hash.HashingOutputStream;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.console.access.Credentials;
import io.flatbed.engine.ProjectHistory;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** All drafts, in a folder each. */
public final class Drafts {
  /** How long one stays after its last change, unless it is yet to load. */
  private static final Duration KEPT = Duration.ofDays(7);

  /** With the limit on an upload, it bounds the disk that one person can fill. */
  private static final int MOST_UNFINISHED = 20;

  /** Writes a draft's file. */
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  /**
   * Asks for a draft.
   *
   * @param mends a delivery's id, or empty
   * @param key what the caller knows it by, so that asking twice makes one
   */
  public record Request(
      String feed, String by, Draft.Kind kind, String name, String mends, Optional<String> key) {}

  private final Path root;
  private final Map<String, Draft> byId = new ConcurrentHashMap<>();

  /** For each that is being received, whose it is. */
  private final Map<String, String> arriving = new HashMap<>();

  /** What was still arriving when a process died is deleted; nobody was told that it had come. */
  public Drafts(Path root) throws IOException {
    this.root = Files.createDirectories(root);
    try (DirectoryStream<Path> paths = Files.newDirectoryStream(root, Files::isDirectory)) {
      for (Path path : paths) {
        DraftFolder folder = new DraftFolder(path);
        Optional<DraftFolder.Stored> stored = folder.read();
        if (stored.isPresent()) {
          remember(new Draft(folder, stored.get().origin(), stored.get().progress()));
        } else {
          folder.delete();
        }
      }
    }
  }

  public Optional<Draft> find(String id) {
    return Optional.ofNullable(byId.get(id));
  }

  /** Those that are not done, the least recently changed first. */
  public List<Draft> unfinished() {
    return byId.values().stream()
        .filter(draft -> draft.state().stage() != Draft.Stage.DONE)
        .sorted(Comparator.comparing(Draft::changed))
        .toList();
  }

  /** The caller has made sure that the name is only a name. */
  public Draft create(Request request, Content content) throws IOException {
    String id =
        Hashing.sha256()
            .hashString(
                String.join(
                    "\n",
                    request.by(),
                    request.feed(),
                    request.key().orElseGet(Credentials::newToken)),
                UTF_8)
            .toString()
            .substring(0, 32);
    Optional<Draft> earlier = reserve(id, request.by());
    if (earlier.isPresent()) {
      if (!earlier.get().name().equals(request.name())
          || !earlier
              .get()
              .origin
              .digest()
              .equals(digestOf(content, OutputStream.nullOutputStream()))) {
        throw new PipelineException(
            "another file was sent with this Idempotency-Key; give each file a key of its own");
      }
      return earlier.get();
    }
    DraftFolder folder = new DraftFolder(root.resolve(id));
    try {
      StringBuilder digest = new StringBuilder();
      folder.receive(request.name(), out -> digest.append(digestOf(content, out)));
      DraftFolder.Origin origin =
          new DraftFolder.Origin(
              request.feed(),
              request.by(),
              request.kind(),
              request.name(),
              request.mends(),
              digest.toString());
      DraftFolder.Progress progress =
          new DraftFolder.Progress(
              Draft.Stage.OPEN, List.of(), 0, 0, 0, "", System.currentTimeMillis());
      folder.write(origin, progress);
      DraftFolder.syncNames(root);
      return remember(new Draft(folder, origin, progress));
    } catch (IOException | RuntimeException e) {
      if (Files.exists(folder.path())) {
        folder.delete();
      }
      throw e;
    } finally {
      release(id);
    }
  }

  public void discard(Draft draft) throws IOException {
    synchronized (draft) {
      draft.requireOpenAt(draft.state().revision());
      delete(draft);
    }
  }

  /** Deletes the old ones, but for those whose file is still to be archived. */
  public void tidy(ProjectHistory history) throws IOException {
    for (Draft draft : byId.values()) {
      synchronized (draft) {
        Draft.State state = draft.state();
        if (draft.changed().plus(KEPT).isBefore(Instant.now())
            && state.stage() != Draft.Stage.SUBMITTED
            && !state.isChecking()
            && history
                .find(draft.feed(), state.delivery())
                .filter(past -> !past.pending().isEmpty())
                .isEmpty()) {
          delete(draft);
        }
      }
    }
  }

  private void delete(Draft draft) throws IOException {
    draft.folder.delete();
    byId.remove(draft.id());
  }

  private synchronized Optional<Draft> reserve(String id, String by) {
    if (byId.containsKey(id)) {
      return find(id);
    } else if (arriving.containsKey(id)) {
      throw new PipelineException(
          "a file with this Idempotency-Key is still arriving; wait for that to end");
    } else if (Collections.frequency(arriving.values(), by)
            + unfinished().stream().filter(draft -> draft.by().equals(by)).count()
        >= MOST_UNFINISHED) {
      throw new PipelineException(
          "you have " + MOST_UNFINISHED + " files that are not loaded; load or discard some first");
    }
    arriving.put(id, by);
    return Optional.empty();
  }

  private synchronized void release(String id) {
    arriving.remove(id);
  }

  private Draft remember(Draft draft) {
    byId.put(draft.id(), draft);
    return draft;
  }

  private static String digestOf(Content content, OutputStream out) throws IOException {
    HashingOutputStream hashing = new HashingOutputStream(Hashing.sha256(), out);
    content.writeTo(hashing);
    return hashing.hash().toString();
  }
}
