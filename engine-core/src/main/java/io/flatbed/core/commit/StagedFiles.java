package io.flatbed.core.commit;

import io.flatbed.api.commit.OutputFiles;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.api.problem.Problem;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.api.store.Codec;
import io.flatbed.api.store.StagedFile;
import io.flatbed.api.store.Store;
import io.flatbed.core.codec.Codecs;
import io.flatbed.core.codec.EncryptedFiles;
import io.flatbed.core.disk.FileNames;
import io.flatbed.core.journal.JournalEntry;
import io.flatbed.core.journal.Task;
import io.flatbed.core.state.Scratch;
import io.flatbed.core.step.ConfiguredStep;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The files of one pass, under hidden names until the delivery commits. */
public final class StagedFiles implements OutputFiles {
  /** A staged file, and the local one into which its content is written. */
  private record Draft(StagedFile file, Path local) {}

  /** What a sink that encrypts has written, which is never beside its target. */
  private record ClearText(Path file, ConfiguredStep<Codec.Encryption> encryption) {}

  private final JournalEntry journal;
  private final Store store;
  private final Scratch scratch;
  private final Map<Path, ClearText> clearTexts = new HashMap<>();
  private final Map<Path, Draft> byTarget = new LinkedHashMap<>();
  private final List<Path> obsolete = new ArrayList<>();
  private final Set<Path> state = new HashSet<>();

  public StagedFiles(JournalEntry journal, Store store, Scratch scratch) {
    this.scratch = scratch;
    this.journal = journal;
    this.store = store;
  }

  @Override
  public Path stage(Path target, boolean overwrite) throws IOException {
    requireShortName(target);
    return stage(target, overwrite ? StagedFile.IfTaken.REPLACE : StagedFile.IfTaken.FAIL);
  }

  @Override
  public Path stageAddition(Path target, byte[] start, byte[] lineEnd) throws IOException {
    requireShortName(target);
    return stage(
        target,
        StagedFile.IfTaken.APPEND,
        new StagedFile.Joint(start.length, HexFormat.of().formatHex(lineEnd)));
  }

  /** The same files, for a sink whose own are encrypted. */
  public OutputFiles encrypting(ConfiguredStep<Codec.Encryption> encryption) {
    return new OutputFiles() {
      @Override
      public Path stage(Path target, boolean overwrite) throws IOException {
        synchronized (StagedFiles.this) {
          StagedFiles.this.stage(target, overwrite);
          ClearText clear = new ClearText(scratch.file(), encryption);
          clearTexts.put(target, clear);
          return clear.file();
        }
      }

      @Override
      public Path stageAddition(Path target, byte[] start, byte[] lineEnd) {
        throw new PipelineException(EncryptedFiles.NO_APPENDING);
      }

      @Override
      public boolean exists(Path target) {
        return store.exists(target);
      }

      @Override
      public void remove(Path file) {
        StagedFiles.this.remove(file);
      }
    };
  }

  @Override
  public boolean exists(Path target) {
    return store.exists(target);
  }

  private static void requireShortName(Path target) {
    if (!FileNames.fit(target)) {
      throw new RejectedException(
          List.of(
              Problem.of(
                      "long-name",
                      "an output would get a name of more than 255 bytes; give the file a shorter"
                          + " name")
                  .withDetail(target.toString())));
    }
  }

  /** Makes an empty hidden file that will become the target. */
  public Path stage(Path target, StagedFile.IfTaken ifTaken) throws IOException {
    return stage(target, ifTaken, null);
  }

  private synchronized Path stage(
      Path target, StagedFile.IfTaken ifTaken, StagedFile.@Nullable Joint joint)
      throws IOException {
    if (byTarget.containsKey(target)) {
      throw new PipelineException(
          target + " would be written twice; give each sink a path of its own");
    }
    Draft draft = begin(target, ifTaken, joint);
    byTarget.put(target, draft);
    return draft.local();
  }

  @Override
  public synchronized void remove(Path file) {
    obsolete.add(file);
  }

  /** The names that the sinks' files will have. */
  public synchronized List<String> outputs() {
    return byTarget.keySet().stream()
        .filter(target -> !state.contains(target))
        .map(Path::toString)
        .toList();
  }

  /** The files that the commit would replace or delete. */
  public synchronized List<Path> displaced() {
    return Stream.concat(
            byTarget.values().stream()
                .map(Draft::file)
                .filter(file -> file.joint() == null)
                .map(StagedFile::target),
            obsolete.stream())
        .filter(store::exists)
        .toList();
  }

  /**
   * Like {@link #stage}, for a file of the engine's own state, whose folder the caller has made.
   */
  public synchronized Path stageState(Path target) throws IOException {
    state.add(target);

    return stage(target, StagedFile.IfTaken.REPLACE);
  }

  /**
   * Encodes the files as their names ask, and has the store seal them; what is left cannot lose
   * data.
   */
  public synchronized Task.Publish seal() throws IOException {
    List<StagedFile> finished = new ArrayList<>();
    for (Draft draft : byTarget.values()) {
      finished.add(encoded(draft).file());
    }
    return new Task.Publish(
        store.seal(finished).stream().map(Task.Output::of).toList(),
        obsolete.stream().filter(file -> !byTarget.containsKey(file)).toList());
  }

  private Draft begin(Path target, StagedFile.IfTaken ifTaken, StagedFile.@Nullable Joint joint)
      throws IOException {
    Path hidden = journal.hiddenNameFor(target);
    return new Draft(new StagedFile(hidden, target, ifTaken, null, joint), store.create(hidden));
  }

  private Draft encoded(Draft plain) throws IOException {
    Path target = plain.file().target();
    ClearText clear = clearTexts.get(target);
    if (clear != null) {
      EncryptedFiles.encrypt(
          clear.encryption(), clear.file(), plain.local(), target, scratch::file);
      return plain;
    }
    EncryptedFiles.requireTrueName(plain.local(), target);
    Optional<Codec.Encoding> codec = Codecs.stillNeeded(plain.local(), target);
    if (codec.isEmpty()) {
      return plain;
    }
    StagedFile file = plain.file();
    Draft encoded = begin(target, file.ifTaken(), null);
    StagedFile.Joint joint = file.joint();
    if (joint != null && !codec.get().joins()) {
      throw new PipelineException("nothing can be appended to " + target + "; end its name in .gz");
    }
    long start =
        Codecs.encode(
            codec.get(),
            plain.local(),
            joint == null ? OptionalLong.empty() : OptionalLong.of(joint.start()),
            encoded.local(),
            target);
    store.remove(file.hidden());
    return joint == null
        ? encoded
        : new Draft(
            new StagedFile(
                encoded.file().hidden(),
                target,
                file.ifTaken(),
                null,
                new StagedFile.Joint(start, "")),
            encoded.local());
  }
}
