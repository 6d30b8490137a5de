package io.flatbed.core.remote;

import io.flatbed.api.Scope;
import io.flatbed.api.problem.FailedException;
import io.flatbed.api.store.StagedFile;
import io.flatbed.api.store.Store;
import io.flatbed.api.store.StoredFile;
import io.flatbed.core.disk.Disk;
import io.flatbed.core.disk.FileNames;
import io.flatbed.core.step.ConfiguredStep;
import io.flatbed.core.store.InputStore;
import io.flatbed.core.support.Failures;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The whole store behind one connection. */
final class ConnectedStore implements InputStore, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(ConnectedStore.class);

  final Server server;
  final Outbox outbox;
  final Uploader uploader;
  private final Spool spool;
  private final StoreSupport run;
  private volatile boolean hasTaken;

  ConnectedStore(String connection, ConfiguredStep<Store.Connector> connector, StoreSupport run) {
    this.run = run;
    server = new Server(new Link(connector), run.transfers(), run.warnings());
    spool = new Spool(connection, server, run);
    outbox = new Outbox(connection, server.link, run);
    uploader = new Uploader(server, outbox, run);
  }

  @Override
  public List<StoredFile> list(Path folder, int depth, Predicate<Path> wanted) throws IOException {
    return spool.list(folder, depth, wanted);
  }

  @Override
  public Optional<StoredFile> find(Path file) throws IOException {
    return spool.find(file);
  }

  @Override
  public boolean exists(Path path) {
    return knowing(() -> find(path).isPresent());
  }

  @Override
  public boolean isFolder(Path path) {
    return knowing(() -> server.isFolder(path));
  }

  @Override
  public Path freeName(Path wanted) {
    int counter = 1;
    while (exists(FileNames.counted(wanted, counter))) {
      counter++;
    }
    return FileNames.counted(wanted, counter);
  }

  @Override
  public Path fetch(StoredFile file, Scope.Factory<Path> scratch) throws IOException {
    Optional<Path> spooled = spool.taken(file);
    return spooled.isPresent() ? spooled.get() : server.downloadWhole(file, scratch.make());
  }

  @Override
  public Path take(StoredFile file) throws IOException {
    hasTaken = true;
    return spool.take(file);
  }

  @Override
  public Optional<Path> taken(StoredFile file) throws IOException {
    return spool.taken(file);
  }

  @Override
  public void keepForArchive(StoredFile file) throws IOException {
    spool.keepForArchive(file);
  }

  @Override
  public boolean hasSealed(StagedFile file) throws IOException {
    return outbox.find(file).filter(upload -> upload.stage() != Outgoing.Stage.BEGUN).isPresent();
  }

  @Override
  public void release(StoredFile file, boolean isPrecious) throws IOException {
    spool.release(file, isPrecious);
  }

  /** Once the spool has let go of it, one that looks the same is a new arrival. */
  @Override
  public void withdraw(StoredFile file, String token) throws IOException {
    Optional<Path> content = taken(file);
    if (content.isPresent()) {
      server.link.run(
          file.path(),
          store ->
              store.delete(
                  Server.onServer(file.path()), file.version(), content.get(), token + "input"));
    }
  }

  @Override
  public Path stagingFolder(Path target) {
    return Disk.parent(target);
  }

  @Override
  public Path create(Path hidden) throws IOException {
    return outbox.create(hidden);
  }

  @Override
  public List<StagedFile> seal(List<StagedFile> files) throws IOException {
    uploader.seal(files);
    return files;
  }

  @Override
  public List<Path> publish(List<StagedFile> files, List<Path> obsolete, boolean resumed)
      throws IOException {
    List<Path> published = new ArrayList<>();
    for (StagedFile file : files) {
      published.add(uploader.publish(file));
    }
    for (Path file : obsolete) {
      remove(file);
    }
    return published;
  }

  @Override
  public void remove(Path file) throws IOException {
    if (!outbox.drop(file) && !FileNames.isOwn(file)) {
      server.link.run(file, store -> store.delete(Server.onServer(file)));
    }
  }

  @Override
  public void discard(Path folder, String token) throws IOException {
    outbox.dropAll(token);
  }

  @Override
  public Optional<Path> move(
      StoredFile file, Path target, @Nullable Path marker, String token, boolean resumed)
      throws IOException {
    return new Handover(this, this, token, run).move(file, target, marker, resumed);
  }

  @Override
  public Optional<Path> copy(StoredFile file, Path target, String token) throws IOException {
    return new Handover(this, this, token, run).copy(file, target);
  }

  @Override
  public void close() {
    server.link.close();
    try {
      if (hasTaken && !server.link.isDown()) {
        spool.lookAgain();
      }
    } catch (IOException | FailedException e) {
      LOG.debug("could not look at what was fetched", e);
    } finally {
      server.link.close();
    }
  }

  /** What an account may not see is not known, but a server that is away is a failure. */
  private static boolean knowing(Scope.Factory<Boolean> question) {
    try {
      return question.make();
    } catch (AccessDeniedException e) {
      return false;
    } catch (IOException e) {
      throw new FailedException(Failures.describe(e), e);
    }
  }
}
