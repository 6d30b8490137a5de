package io.flatbed.core.remote;

import static java.util.Objects.requireNonNull;

import io.flatbed.api.Scope;
import io.flatbed.api.store.StagedFile;
import io.flatbed.api.store.Store;
import io.flatbed.api.store.StoredFile;
import io.flatbed.core.config.Workspace;
import io.flatbed.core.disk.RemotePath;
import io.flatbed.core.store.InputStore;
import io.flatbed.core.support.SharedScope;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every store of one run as one. A connection is made only when a path names it. */
public final class Stores implements Store, AutoCloseable {
  private final Workspace workspace;
  private final InputStore local;
  private final StoreSupport run;
  private final Map<String, ConnectedStore> connected = new ConcurrentHashMap<>();

  public Stores(Workspace workspace, InputStore local, StoreSupport run) {
    this.workspace = workspace;
    this.local = local;
    this.run = run;
  }

  /** A local file with the content of one in any store, which lasts as long as the scope. */
  public Optional<Path> fetch(Path file, SharedScope scope) throws IOException {
    if (!(file instanceof RemotePath remote)) {
      return Optional.of(file).filter(Files::isRegularFile);
    }
    ConnectedStore store = connected(remote);
    Optional<Path> own = store.outbox.published(file);
    Optional<StoredFile> stored = own.isPresent() ? Optional.empty() : store.find(file);
    return stored.isEmpty()
        ? own
        : Optional.of(
            scope.share(
                stored.get(), Path.class, () -> store.fetch(stored.get(), run.scratch(scope))));
  }

  /** Warns of inputs that only this host has, and that no listing will show. */
  public void warnOfStranded(Predicate<Path> isListed) throws IOException {
    Spool.warnOfStranded(isListed, run);
  }

  /** Tries the permissions of a folder in another store. */
  public Probe probe(RemotePath folder) {
    return new Probe(connected(folder), folder);
  }

  @Override
  public List<StoredFile> list(Path folder, int depth, Predicate<Path> wanted) throws IOException {
    return of(folder).list(folder, depth, wanted);
  }

  @Override
  public Optional<StoredFile> find(Path file) throws IOException {
    return of(file).find(file);
  }

  @Override
  public boolean exists(Path path) {
    return of(path).exists(path);
  }

  @Override
  public boolean isFolder(Path path) {
    return of(path).isFolder(path);
  }

  @Override
  public Path freeName(Path wanted) {
    return of(wanted).freeName(wanted);
  }

  @Override
  public Path fetch(StoredFile file, Scope.Factory<Path> scratch) throws IOException {
    return of(file.path()).fetch(file, scratch);
  }

  @Override
  public Path take(StoredFile file) throws IOException {
    return of(file.path()).take(file);
  }

  @Override
  public void release(StoredFile file, boolean isPrecious) throws IOException {
    of(file.path()).release(file, isPrecious);
  }

  @Override
  public Path stagingFolder(Path target) throws IOException {
    return of(target).stagingFolder(target);
  }

  @Override
  public Path create(Path hidden) throws IOException {
    return of(hidden).create(hidden);
  }

  @Override
  public List<StagedFile> seal(List<StagedFile> files) throws IOException {
    List<StagedFile> sealed = new ArrayList<>();
    for (InputStore store : storesOf(files, List.of())) {
      sealed.addAll(
          store.seal(files.stream().filter(file -> store.equals(of(file.target()))).toList()));
    }
    return sealed;
  }

  @Override
  public List<Path> publish(List<StagedFile> files, List<Path> obsolete, boolean resumed)
      throws IOException {
    Map<InputStore, Iterator<Path>> published = new HashMap<>();
    for (InputStore store : storesOf(files, obsolete)) {
      published.put(
          store,
          store
              .publish(
                  files.stream().filter(file -> store.equals(of(file.target()))).toList(),
                  obsolete.stream().filter(file -> store.equals(of(file))).toList(),
                  resumed)
              .iterator());
    }
    return files.stream()
        .map(file -> requireNonNull(published.get(of(file.target()))).next())
        .toList();
  }

  @Override
  public void remove(Path file) throws IOException {
    of(file).remove(file);
  }

  @Override
  public void discard(Path folder, String token) throws IOException {
    of(folder).discard(folder, token);
  }

  @Override
  public Optional<Path> move(
      StoredFile file, Path target, @Nullable Path marker, String token, boolean resumed)
      throws IOException {
    InputStore from = of(file.path());
    return from.equals(of(target))
        ? from.move(file, target, marker, token, resumed)
        : new Handover(from, of(target), token, run).move(file, target, marker, resumed);
  }

  @Override
  public Optional<Path> copy(StoredFile file, Path target, String token) throws IOException {
    InputStore from = of(file.path());
    return from.equals(of(target))
        ? from.copy(file, target, token)
        : new Handover(from, of(target), token, run).copy(file, target);
  }

  /** Ends the connections. They are made again if need be. */
  @Override
  public void close() {
    connected.values().forEach(ConnectedStore::close);
  }

  private List<InputStore> storesOf(List<StagedFile> files, List<Path> others) {
    return Stream.concat(files.stream().map(StagedFile::target), others.stream())
        .map(this::of)
        .distinct()
        .toList();
  }

  private InputStore of(Path path) {
    return path instanceof RemotePath remote ? connected(remote) : local;
  }

  private ConnectedStore connected(RemotePath path) {
    return connected.computeIfAbsent(
        requireNonNull(path.connection()),
        name -> new ConnectedStore(name, workspace.connector(name), run));
  }
}
