package io.flatbed.core.remote;

import com.google.common.io.MoreFiles;
import io.flatbed.api.Scope;
import io.flatbed.api.store.FileVersion;
import io.flatbed.api.store.Upload;
import io.flatbed.core.state.StoredJson;
import io.flatbed.core.support.Transfers;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One file in the {@link Outbox}: a folder with its content, and a record of how far it has come.
 * Each change is on the disk before the server hears of it.
 */
final class Outgoing implements Upload {
  static final String CONTENT = "content";
  private static final String JOINED = "joined";
  private static final String RECORD = "upload.json";

  enum Stage {
    /** The server may have some of it. */
    BEGUN,
    STAGED,
    /** It may have been published. */
    TRIED,
    PUBLISHED,
    /** Only the server's part is left to delete. */
    ABANDONED
  }

  /**
   * The record.
   *
   * @param since when it came to this stage, in milliseconds since 1970
   * @param joins the version of the target that it holds at its start
   */
  private record Progress(
      Path target,
      String address,
      Stage stage,
      long since,
      @Nullable String note,
      @Nullable FileVersion joins) {}

  final Path folder;
  private final StoreSupport run;
  private Progress progress;
  private long size;
  private boolean wasTried;
  private Transfers.@Nullable Transfer transfer;

  private Outgoing(Path folder, Progress progress, StoreSupport run) {
    this.folder = folder;
    this.progress = progress;
    this.run = run;
  }

  /** One of which the server knows nothing. */
  static Outgoing fresh(Path folder, Path target, String address, StoreSupport run) {
    return new Outgoing(folder, new Progress(target, address, Stage.BEGUN, 0, null, null), run);
  }

  static Optional<Outgoing> in(Path folder, StoreSupport run) throws IOException {
    return StoredJson.read(folder.resolve(RECORD), Progress.class)
        .map(progress -> new Outgoing(folder, progress, run));
  }

  Path path() {
    return progress.target();
  }

  String address() {
    return progress.address();
  }

  Stage stage() {
    return progress.stage();
  }

  Instant since() {
    return Instant.ofEpochMilli(progress.since());
  }

  Optional<FileVersion> joins() {
    return Optional.ofNullable(progress.joins());
  }

  /** Deleting it has the file sent anew. */
  Path record() {
    return folder.resolve(RECORD);
  }

  /** What the sink wrote. */
  Path content() {
    return folder.resolve(CONTENT);
  }

  /** The same after the file that it is added to. */
  Path joined() {
    return folder.resolve(JOINED);
  }

  /** What is sent. */
  Path whole() {
    return progress.joins() == null ? content() : joined();
  }

  void reach(Stage stage) throws IOException {
    save(
        new Progress(
            path(), address(), stage, run.clock().millis(), progress.note(), progress.joins()));
  }

  /** For when the server has nothing of it. */
  void restart(Path target, @Nullable FileVersion joins) throws IOException {
    save(new Progress(target, address(), Stage.BEGUN, run.clock().millis(), null, joins));
  }

  /** Makes a call that may read it, and shows how far that has come. */
  <T> T sending(boolean afterATry, Scope.Factory<T> call) throws IOException {
    wasTried = afterATry;
    size = Files.size(whole());
    try {
      return call.make();
    } finally {
      if (transfer != null) {
        transfer.close();
        transfer = null;
      }
    }
  }

  @Override
  public String target() {
    return Server.onServer(path());
  }

  @Override
  public String id() {
    return folder.getFileName().toString();
  }

  @Override
  public long size() {
    return size;
  }

  @Override
  public InputStream open(long offset, long length) throws IOException {
    transfer = transfer != null ? transfer : run.transfers().begin(path(), size);
    return transfer.counting(MoreFiles.asByteSource(whole()).slice(offset, length).openStream());
  }

  @Override
  public void note(String text) throws IOException {
    save(new Progress(path(), address(), stage(), progress.since(), text, progress.joins()));
  }

  @Override
  public Optional<String> noted() {
    return Optional.ofNullable(progress.note());
  }

  @Override
  public void noteTry() throws IOException {
    if (stage() != Stage.TRIED) {
      reach(Stage.TRIED);
    }
  }

  @Override
  public boolean wasTried() {
    return wasTried;
  }

  private void save(Progress next) throws IOException {
    run.disk().replace(record(), StoredJson.write(next));
    progress = next;
  }
}
