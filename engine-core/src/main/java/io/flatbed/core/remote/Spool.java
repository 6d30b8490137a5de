package io.flatbed.core.remote;

import io.flatbed.api.store.FileVersion;
import io.flatbed.api.store.StoredFile;
import io.flatbed.core.disk.FileNames;
import io.flatbed.core.support.Digests;
import io.flatbed.core.support.LostInputException;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Keeps each input of one connection from before it is opened until its delivery is over, since
 * some servers delete a file that has been read. One that went just then is still due. One that
 * went later may have been withdrawn, so it is set aside rather than loaded.
 */
final class Spool {
  /** A file that is there so long after it was read did not go because of that. */
  private static final Duration SOON = Duration.ofMinutes(1);

  private static final String FOLDER = "spool";

  private final String connection;
  private final Server server;
  private final StoreSupport run;
  private final Path folder;

  Spool(String connection, Server server, StoreSupport run) {
    this.connection = connection;
    this.server = server;
    this.run = run;
    folder = run.state().resolve(FOLDER).resolve(FileNames.escape(connection));
  }

  /** The server's listing, with the files that only the spool still has. */
  List<StoredFile> list(Path base, int depth, Predicate<Path> wanted) throws IOException {
    Map<Path, StoredFile> due = new LinkedHashMap<>();
    server.list(base, depth, wanted).forEach(file -> due.put(file.path(), file));
    Map<Path, StoredFile> onServer = Map.copyOf(due);
    for (Spooled input : all()) {
      Path path = input.file().path();
      if (path.startsWith(base) && wanted.test(path)) {
        Optional<FileVersion> now =
            Optional.ofNullable(onServer.get(path)).map(StoredFile::version);
        if (isDue(input, now)) {
          due.put(path, input.file());
        } else if (!run.isDryRun() && !mayBeUsedUp(input)) {
          input.delete(run.disk());
        } else if (!run.isDryRun()) {
          setAside(input, "was fetched but not loaded, and has since been replaced or removed");
        }
      }
    }
    return List.copyOf(due.values());
  }

  /** The file as {@link #list} would have it. */
  Optional<StoredFile> find(Path file) throws IOException {
    Optional<FileVersion> now = server.find(file);
    for (Spooled input : all()) {
      if (input.file().path().equals(file) && isDue(input, now)) {
        return Optional.of(input.file());
      }
    }
    return now.map(version -> new StoredFile(file, version));
  }

  Path take(StoredFile file) throws IOException {
    Optional<Spooled> begun = Spooled.in(folderOf(file));
    Optional<Path> content = begun.flatMap(Spooled::content);
    if (content.isPresent()) {
      return content.get();
    }
    Spooled input =
        begun.isPresent()
            ? begun.get()
            : new Spooled(
                    folderOf(file),
                    new Spooled.Origin(
                        file.path(), file.version(), server.link.address(), Spooled.Fate.UNKNOWN))
                .save(Spooled.Fate.UNKNOWN, run.disk());
    Path fetched = input.complete(download(input, begun.isPresent()), run.disk());
    run.crashPoints().reached("fetched the input");
    // The next file of a mailbox may have the same name.
    isDue(input, server.findIfAllowed(file.path()));
    return fetched;
  }

  Optional<Path> taken(StoredFile file) throws IOException {
    return Spooled.in(folderOf(file)).flatMap(Spooled::content);
  }

  void keepForArchive(StoredFile file) throws IOException {
    Optional<Spooled> input = Spooled.in(folderOf(file));
    if (input.isPresent()) {
      input.get().save(Spooled.Fate.DELIVERED, run.disk());
    }
  }

  /** Warns of each only copy that no listing will show. */
  static void warnOfStranded(Predicate<Path> isListed, StoreSupport run) throws IOException {
    Path all = run.state().resolve(FOLDER);
    try (Stream<Path> folders = Files.isDirectory(all) ? Files.walk(all, 2) : Stream.empty()) {
      for (Path folder : folders.toList()) {
        Spooled.in(folder)
            .filter(
                input ->
                    input.origin().fate() == Spooled.Fate.WENT
                        && !isListed.test(input.file().path()))
            .ifPresent(
                input ->
                    run.warnings()
                        .warn(
                            "%s has gone from its server and has not loaded, but the pipeline no longer looks there; its copy is in %s"
                                .formatted(input.file().path(), folder)));
      }
    }
  }

  void release(StoredFile file, boolean isPrecious) throws IOException {
    Optional<Spooled> input = Spooled.in(folderOf(file));
    if (input.isPresent() && isPrecious && mayBeUsedUp(input.get()) && isGoneInANewSession(file)) {
      setAside(input.get(), "was rejected, and its server no longer has it");
    } else if (input.isPresent()) {
      input.get().delete(run.disk());
    }
  }

  /**
   * Some servers delete at the end of the session, so those that are left get a look in a new one.
   */
  void lookAgain() throws IOException {
    for (Spooled input : all()) {
      if (input.origin().fate() == Spooled.Fate.UNKNOWN && input.content().isPresent()) {
        Optional<FileVersion> now = server.find(input.file().path());
        if (isDue(input, now) && now.isPresent()) {
          input.save(Spooled.Fate.STAYED, run.disk());
        }
      }
    }
  }

  private boolean isGoneInANewSession(StoredFile file) throws IOException {
    server.link.close();
    return server.find(file.path()).isEmpty();
  }

  /** No store of objects deletes what is read. */
  private static boolean mayBeUsedUp(Spooled input) {
    return input.file().version().tag() == null;
  }

  /** Also notes what the server has shown. */
  private boolean isDue(Spooled input, Optional<FileVersion> now) throws IOException {
    Spooled.Fate fate = input.origin().fate();
    boolean isSame = now.equals(Optional.of(input.file().version()));
    if (fate == Spooled.Fate.UNKNOWN && now.isEmpty() && mayBeUsedUp(input)) {
      input.save(Spooled.Fate.WENT, run.disk());
      return true;
    }
    if (fate == Spooled.Fate.UNKNOWN && isSame && hasLongBeenHere(input)) {
      input.save(Spooled.Fate.STAYED, run.disk());
    }
    return isSame || fate == Spooled.Fate.WENT;
  }

  private boolean hasLongBeenHere(Spooled input) throws IOException {
    Optional<Path> content = input.content();
    return content.isPresent()
        && Files.getLastModifiedTime(content.get())
            .toInstant()
            .plus(SOON)
            .isBefore(run.clock().instant());
  }

  private Path download(Spooled input, boolean wasBegun) throws IOException {
    StoredFile file = input.file();
    Optional<Path> whole =
        wasBegun && input.origin().fate() == Spooled.Fate.WENT
            ? input.wholePart()
            : Optional.empty();
    if (whole.isPresent()) {
      return whole.get();
    }
    Path part = input.newPart();
    try {
      server.download(file, part);
    } catch (NoSuchFileException gone) {
      boolean wasOpened = wasBegun || gone.getSuppressed().length > 0 || Files.size(part) > 0;
      if (!run.isDryRun()) {
        input.delete(run.disk());
      }
      throw wasOpened && mayBeUsedUp(input)
          ? new LostInputException(
              file.path(),
              "went from its server before it had all been fetched; unless another host has loaded"
                  + " it, have it sent again")
          : gone;
    } catch (IOException | RuntimeException e) {
      run.disk().delete(part);
      throw e;
    }
    if (Files.size(part) == file.version().size()) {
      return part;
    }
    if (server.find(file.path()).isPresent()) {
      input.delete(run.disk());
      throw Server.changed(file.path());
    }
    input.complete(part, run.disk());
    setAside(input, "did not come as it was listed");
    throw new LostInputException(
        file.path(),
        "is not as long as its server said, which has it no longer; have it sent again");
  }

  private void setAside(Spooled input, String why) throws IOException {
    Optional<Path> content = input.content();
    if (content.isPresent()) {
      run.setAside(content.get(), input.file().path(), why);
    }
    input.delete(run.disk());
  }

  /**
   * Those that have not been delivered. What came from another address under this name must not be
   * loaded as if from this one.
   */
  private List<Spooled> all() throws IOException {
    List<Spooled> all = new ArrayList<>();
    if (Files.isDirectory(folder)) {
      try (DirectoryStream<Path> inputs = Files.newDirectoryStream(folder)) {
        for (Path input : inputs) {
          Spooled.in(input)
              .filter(found -> found.origin().fate() != Spooled.Fate.DELIVERED)
              .ifPresent(all::add);
        }
      }
    }
    for (Spooled input : List.copyOf(all)) {
      if (!input.origin().address().equals(server.link.address())) {
        all.remove(input);
        if (!run.isDryRun()) {
          setAside(
              input,
              "was fetched but not loaded when " + connection + " was " + input.origin().address());
        }
      }
    }
    return all;
  }

  private Path folderOf(StoredFile file) {
    return folder.resolve(
        Digests.of(
            server.link.address(),
            file.path().toString(),
            file.version().size() + " " + file.version().modified() + " " + file.version().tag()));
  }
}
