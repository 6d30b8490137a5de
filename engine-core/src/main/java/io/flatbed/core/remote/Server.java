package io.flatbed.core.remote;

import io.flatbed.api.store.FileVersion;
import io.flatbed.api.store.RemoteStore;
import io.flatbed.api.store.StoredFile;
import io.flatbed.core.disk.FileNames;
import io.flatbed.core.disk.RemotePath;
import io.flatbed.core.support.Transfers;
import io.flatbed.core.support.Warnings;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/** Looks at the files behind one connection, and reads them. */
final class Server {
  /** A server could make up folders without end. */
  private static final int DEEPEST = 64;

  final Link link;
  private final Transfers transfers;
  private final Warnings warnings;
  private final Set<Path> garbled = ConcurrentHashMap.newKeySet();

  Server(Link link, Transfers transfers, Warnings warnings) {
    this.link = link;
    this.transfers = transfers;
    this.warnings = warnings;
  }

  static String onServer(Path file) {
    return ((RemotePath) file).onServer();
  }

  List<StoredFile> list(Path folder, int depth, Predicate<Path> wanted) throws IOException {
    Map<Path, StoredFile> found = new LinkedHashMap<>();
    collect(folder, Math.min(depth, DEEPEST), wanted, found);
    return List.copyOf(found.values());
  }

  private void collect(Path folder, int depth, Predicate<Path> wanted, Map<Path, StoredFile> found)
      throws IOException {
    for (RemoteStore.Entry entry : link.call(folder, store -> store.list(onServer(folder)))) {
      // A name is the server's word, and must not lead anywhere.
      if (entry.name().matches("(?s)\\.{0,2}|.*[/\0].*")) {
        continue;
      }
      Path path = folder.resolve(entry.name());
      FileVersion version = entry.version();
      if (version == null && depth > 1 && !entry.name().startsWith(".")) {
        try {
          collect(path, depth - 1, wanted, found);
        } catch (NoSuchFileException gone) {
          // It went after its parent was listed.
        }
      } else if (version != null && wanted.test(path) && isLegible(path)) {
        found.putIfAbsent(path, new StoredFile(path, version));
      }
    }
  }

  private boolean isLegible(Path file) {
    if (FileNames.isGarbled(file) && garbled.add(file)) {
      warnings.warn(file + " cannot be fetched, since its name is not UTF-8; have it renamed");
    }
    return !FileNames.isGarbled(file);
  }

  Optional<FileVersion> find(Path file) throws IOException {
    return link.call(file, store -> store.find(onServer(file)));
  }

  /** Like {@link #find}, for an account that may be allowed only to write. */
  Optional<FileVersion> findIfAllowed(Path file) throws IOException {
    try {
      return find(file);
    } catch (AccessDeniedException e) {
      return Optional.empty();
    }
  }

  boolean isFolder(Path path) throws IOException {
    try {
      return link.call(path, store -> store.isFolder(onServer(path)));
    } catch (AccessDeniedException e) {
      return false;
    }
  }

  /** Fills a local file with whatever the server gives. */
  void download(StoredFile file, Path local) throws IOException {
    link.run(
        file.path(),
        store -> {
          try (Transfers.Transfer transfer = transfers.begin(file.path(), file.version().size());
              OutputStream out = transfer.counting(Files.newOutputStream(local))) {
            store.read(onServer(file.path()), file.version(), out);
          } catch (IOException e) {
            // All may have come, from a server that will not give it twice.
            if (file.version().size() == 0 || Files.size(local) != file.version().size()) {
              throw e;
            }
          }
        });
  }

  /** Like {@link #download}, and fails unless that is as long as the version. */
  Path downloadWhole(StoredFile file, Path local) throws IOException {
    download(file, local);
    if (Files.size(local) != file.version().size()) {
      throw changed(file.path());
    }
    return local;
  }

  static FileSystemException changed(Path file) {
    return new FileSystemException(
        file.toString(),
        null,
        "is not as long as its server said; it is tried again on a later run, once it is complete");
  }
}
