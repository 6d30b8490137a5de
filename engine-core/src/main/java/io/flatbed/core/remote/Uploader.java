package io.flatbed.core.remote;

import io.flatbed.api.problem.FailedException;
import io.flatbed.api.store.FileVersion;
import io.flatbed.api.store.RemoteStore;
import io.flatbed.api.store.StagedFile;
import io.flatbed.api.store.StoredFile;
import io.flatbed.core.disk.FileNames;
import io.flatbed.core.store.Addition;
import io.flatbed.core.store.Clashes;
import io.flatbed.core.support.SharedScope;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Stages outputs on one server before the commit, and publishes each once after it. */
final class Uploader {
  /** No store lets a staged upload expire sooner. */
  private static final Duration SHORTEST_EXPIRY = Duration.ofDays(1);

  private static final int MOST_ROUNDS = 10;

  private final Server server;
  private final Link link;
  private final Outbox outbox;
  private final StoreSupport run;

  Uploader(Server server, Outbox outbox, StoreSupport run) {
    this.server = server;
    this.outbox = outbox;
    this.run = run;
    link = server.link;
  }

  /** A dry run neither sends nor reads, since reading may use a file up. */
  void seal(List<StagedFile> files) throws IOException {
    if (run.isDryRun()) {
      refuseClearClashes(files);
      return;
    }
    List<Outgoing> uploads = new ArrayList<>();
    for (StagedFile file : files) {
      Outgoing upload = outbox.find(file).orElseThrow();
      if (file.joint() != null) {
        join(file, upload, true);
      } else if (file.ifTaken() == StagedFile.IfTaken.FAIL
          && server.findIfAllowed(file.target()).isPresent()
          && !isAtTarget(upload)) {
        throw Clashes.with(file.target());
      }
      uploads.add(upload);
    }
    outbox.tidy();
    run.disk().sync(uploads.stream().map(Outgoing::content).toList());
    for (Outgoing upload : uploads) {
      stage(upload);
    }
  }

  private void refuseClearClashes(List<StagedFile> files) throws IOException {
    for (StagedFile file : files) {
      long size = Files.size(outbox.find(file).orElseThrow().content());
      if (file.ifTaken() == StagedFile.IfTaken.FAIL
          && server
              .findIfAllowed(file.target())
              .filter(there -> there.size() != size)
              .isPresent()) {
        throw Clashes.with(file.target());
      }
    }
  }

  /** Gives the name that the file has got. */
  Path publish(StagedFile file) throws IOException {
    Optional<Outgoing> found = outbox.find(file);
    if (found.isEmpty()) {
      return file.target();
    }
    Outgoing upload = found.get();
    for (int round = 0; upload.stage() != Outgoing.Stage.PUBLISHED; round++) {
      if (round == MOST_ROUNDS) {
        throw new FailedException(
            upload.path() + " keeps changing on its server; run again when it is still");
      }
      requireSameServer(upload);
      if (file.joint() != null && upload.stage() != Outgoing.Stage.TRIED) {
        join(file, upload, false);
      }
      if (upload.stage() == Outgoing.Stage.BEGUN) {
        stage(upload);
      }
      switch (attempt(file, upload)) {
        case DONE -> upload.reach(Outgoing.Stage.PUBLISHED);
        case TAKEN -> giveWay(file, upload);
        case GONE -> explainAbsence(upload);
        case UNKNOWN -> throw question(upload);
      }
    }
    run.crashPoints().reached("published a file");
    return upload.path();
  }

  void stage(Outgoing upload) throws IOException {
    upload.reach(Outgoing.Stage.BEGUN);
    link.call(
        upload.path(),
        store ->
            upload.sending(
                false,
                () -> {
                  store.stage(upload);
                  return true;
                }));
    run.crashPoints().reached("staged a file");
    upload.reach(Outgoing.Stage.STAGED);
  }

  /** The upload is left {@code TRIED} unless every try is known to have done nothing. */
  private RemoteStore.Published attempt(StagedFile file, Outgoing upload) throws IOException {
    RemoteStore.Replacing replacing =
        file.ifTaken() == StagedFile.IfTaken.REPLACE
            ? RemoteStore.Replacing.ANYTHING
            : new RemoteStore.Replacing(false, upload.joins().orElse(null));
    RemoteStore.Published answer =
        link.call(
            upload.path(),
            store -> {
              boolean wasTried = upload.stage() == Outgoing.Stage.TRIED;
              RemoteStore.Published now;
              try {
                now = upload.sending(wasTried, () -> store.publish(upload, replacing));
              } catch (FileSystemException refused) {
                if (!wasTried) {
                  upload.reach(Outgoing.Stage.STAGED);
                }
                throw refused;
              }
              if (now == RemoteStore.Published.TAKEN
                  || (now == RemoteStore.Published.GONE && !wasTried)) {
                upload.reach(Outgoing.Stage.STAGED);
              }
              return now;
            });
    run.crashPoints().reached("asked to publish a file");
    return answer;
  }

  private void giveWay(StagedFile file, Outgoing upload) throws IOException {
    if (file.ifTaken() == StagedFile.IfTaken.COUNT) {
      restart(upload, freeName(file.target(), upload.path()), null);
    } else if (file.joint() == null && isAtTarget(upload)) {
      link.run(upload.path(), store -> store.discard(upload));
      upload.reach(Outgoing.Stage.PUBLISHED);
    } else if (file.joint() == null) {
      throw Clashes.afterCommit(file.target());
    }
  }

  /** To send it again could double it, and not to could lose it, so neither is done on a guess. */
  private void explainAbsence(Outgoing upload) throws IOException {
    boolean isUnseen = link.call(upload.path(), RemoteStore::staging) == RemoteStore.Staging.UNSEEN;
    boolean wasTried = upload.stage() == Outgoing.Stage.TRIED;
    boolean isRecent = upload.since().plus(SHORTEST_EXPIRY).isAfter(run.clock().instant());
    if (isUnseen && !wasTried) {
      restart(upload, upload.path(), upload.joins().orElse(null));
    } else if (wasTried
        && ((isRecent && (!isUnseen || server.findIfAllowed(upload.path()).isEmpty()))
            || isAtTarget(upload))) {
      upload.reach(Outgoing.Stage.PUBLISHED);
    } else {
      throw question(upload);
    }
  }

  private static FailedException question(Outgoing upload) {
    return new FailedException(
        "what was staged for %s is gone from its server, or cannot be seen; if its receiver has the file, delete the folder %s, and if not, delete only %s"
            .formatted(upload.path(), upload.folder, upload.record()));
  }

  /** Puts the target, as it is now, before an addition. */
  private void join(StagedFile file, Outgoing upload, boolean isBeforeCommit) throws IOException {
    Optional<FileVersion> now = server.find(file.target());
    if (now.equals(upload.joins())) {
      return;
    }
    if (!isBeforeCommit) {
      restart(upload, upload.path(), null);
    }
    if (now.isPresent()) {
      Addition addition = new Addition(file, upload.content());
      try (SharedScope scope = new SharedScope();
          FileChannel there =
              FileChannel.open(readOutput(new StoredFile(file.target(), now.get()), scope));
          OutputStream out = Files.newOutputStream(upload.joined())) {
        if (isBeforeCommit) {
          addition.requireFit(there);
        }
        addition.requireStillFit(there);
        addition.writeAfter(there, out);
      }
      run.disk().sync(List.of(upload.joined()));
      upload.restart(upload.path(), now.get());
    }
  }

  private void restart(Outgoing upload, Path target, @Nullable FileVersion joins)
      throws IOException {
    upload.reach(Outgoing.Stage.BEGUN);
    link.run(upload.path(), store -> store.discard(upload));
    upload.restart(target, joins);
  }

  /** An account that may only write cannot see what is taken, and so picks a number at random. */
  private Path freeName(Path wanted, Path taken) throws IOException {
    int counter =
        server.findIfAllowed(taken).isPresent()
            ? 2
            : ThreadLocalRandom.current().nextInt(2, Integer.MAX_VALUE / 2);
    while (server.findIfAllowed(FileNames.counted(wanted, counter)).isPresent()) {
      counter++;
    }
    return FileNames.counted(wanted, counter);
  }

  private boolean isAtTarget(Outgoing upload) throws IOException {
    Optional<FileVersion> there = server.findIfAllowed(upload.path());
    if (there.isEmpty() || there.get().size() != Files.size(upload.whole())) {
      return false;
    }
    try (SharedScope scope = new SharedScope()) {
      Path copy = readOutput(new StoredFile(upload.path(), there.get()), scope);
      return Files.mismatch(copy, upload.whole()) < 0;
    } catch (AccessDeniedException | NoSuchFileException cannotTell) {
      return false;
    }
  }

  private Path readOutput(StoredFile earlier, SharedScope scope) throws IOException {
    Path copy = server.downloadWhole(earlier, run.scratch(scope).make());
    if (server.find(earlier.path()).isEmpty()) {
      run.setAside(
          copy, earlier.path(), "went as it was read, by its receiver's doing or its server's");
    }
    return copy;
  }

  private void requireSameServer(Outgoing upload) {
    if (!upload.address().equals(link.address())) {
      throw new FailedException(
          "%s was staged on %s; run once with that connection or, to send it to %s, delete %s"
              .formatted(upload.path(), upload.address(), link.address(), upload.record()));
    }
  }
}
