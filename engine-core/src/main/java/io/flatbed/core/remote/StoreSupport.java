package io.flatbed.core.remote;

import io.flatbed.api.Scope;
import io.flatbed.core.disk.Disk;
import io.flatbed.core.disk.FileNames;
import io.flatbed.core.state.Scratch;
import io.flatbed.core.state.StateFolder;
import io.flatbed.core.support.CrashPoints;
import io.flatbed.core.support.SharedScope;
import io.flatbed.core.support.Transfers;
import io.flatbed.core.support.Warnings;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.UUID;

/** What the stores of one run work with. */
public record StoreSupport(
    StateFolder state,
    boolean isDryRun,
    Disk disk,
    Clock clock,
    Transfers transfers,
    CrashPoints crashPoints,
    Warnings warnings) {

  /** Scratch files that go when the scope ends. */
  Scope.Factory<Path> scratch(SharedScope scope) {
    return new Scratch(state, UUID.randomUUID().toString(), scope)::file;
  }

  /** Keeps what may be the only copy of a file, and says so. */
  void setAside(Path content, Path file, String why) throws IOException {
    Path aside =
        FileNames.free(FileNames.inside(Disk.privateFolder(state.resolve("set-aside")), file));
    disk.copy(content, aside);
    disk.syncFolder(Disk.parent(aside));
    warnings.warn("%s %s; its copy is %s, to use or delete".formatted(file, why, aside));
  }
}
