package io.flatbed.core.journal;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import io.flatbed.api.commit.LedgerEntry;
import io.flatbed.api.report.Outcome;
import io.flatbed.api.store.FileVersion;
import io.flatbed.api.store.StagedFile;
import io.flatbed.core.inbox.SeenFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Something to do once a delivery's outcome is settled. Each is safe to repeat. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "task")
@JsonSubTypes({
  @JsonSubTypes.Type(value = Task.Publish.class, name = "publish"),
  @JsonSubTypes.Type(value = Task.RecordAppended.class, name = "appended"),
  @JsonSubTypes.Type(value = Task.ArchiveInput.class, name = "put-away"),
  @JsonSubTypes.Type(value = Task.RememberInput.class, name = "remember"),
  @JsonSubTypes.Type(value = Task.ReleaseInput.class, name = "release-input"),
  @JsonSubTypes.Type(value = Task.ReleaseSource.class, name = "release"),
  @JsonSubTypes.Type(value = Task.RecordHistory.class, name = "history"),
  @JsonSubTypes.Type(value = Task.KeepRejects.class, name = "keep-rejects"),
  @JsonSubTypes.Type(value = Task.Notify.class, name = "notify")
})
public sealed interface Task {
  /** The task in an operator's words. */
  String describe();

  /** Whether the later tasks, and the pipeline's next delivery, must wait until it is done. */
  default boolean holdsUpTheRest() {
    return false;
  }

  void performBy(Performer performer) throws IOException;

  /** Carries out each kind of task. */
  interface Performer {
    void publish(Publish task) throws IOException;

    void recordAppended(RecordAppended task) throws IOException;

    void archiveInput(ArchiveInput task) throws IOException;

    void rememberInput(RememberInput task) throws IOException;

    void releaseInput(ReleaseInput task) throws IOException;

    void releaseSource(ReleaseSource task) throws IOException;

    void recordHistory() throws IOException;

    void keepRejects() throws IOException;

    void notify(Notify task) throws IOException;
  }

  /**
   * Gives staged files their names, and deletes the files that they make obsolete. Until then, a
   * later delivery's outputs could overtake them.
   */
  record Publish(List<Output> files, List<Path> obsolete) implements Task {
    @Override
    public String describe() {
      return "give the output files their names";
    }

    @Override
    public boolean holdsUpTheRest() {
      return true;
    }

    @Override
    public void performBy(Performer performer) throws IOException {
      performer.publish(this);
    }
  }

  /** A {@link StagedFile} as the journal has it. */
  record Output(
      Path staged,
      Path target,
      StagedFile.IfTaken ifTaken,
      @Nullable String sealed,
      StagedFile.@Nullable Joint joint) {
    public static Output of(StagedFile file) {
      return new Output(file.hidden(), file.target(), file.ifTaken(), file.seal(), file.joint());
    }

    public StagedFile asStagedFile() {
      return new StagedFile(staged, target, ifTaken, sealed, joint);
    }
  }

  /**
   * Notes what has been appended to files, where no database does. Until then, it could be appended
   * twice.
   */
  record RecordAppended(List<LedgerEntry> entries) implements Task {
    @Override
    public String describe() {
      return "record what was appended";
    }

    @Override
    public boolean holdsUpTheRest() {
      return true;
    }

    @Override
    public void performBy(Performer performer) throws IOException {
      performer.recordAppended(this);
    }
  }

  /** Moves the input and its marker to the archive or the quarantine, or copies the input alone. */
  record ArchiveInput(
      Path file,
      @JsonProperty("stamp") FileVersion version,
      Path target,
      @Nullable Path marker,
      boolean copy)
      implements Task {
    @Override
    public String describe() {
      return "move the file to " + target;
    }

    @Override
    public void performBy(Performer performer) throws IOException {
      performer.archiveInput(this);
    }
  }

  /**
   * Notes what became of the input, in case it stays in the inbox. Until then, it could load twice.
   */
  record RememberInput(@JsonProperty("sighting") SeenFile seen) implements Task {
    @Override
    public String describe() {
      return "record the delivery";
    }

    @Override
    public boolean holdsUpTheRest() {
      return true;
    }

    @Override
    public void performBy(Performer performer) throws IOException {
      performer.rememberInput(this);
    }
  }

  /** Lets go of the copy of an input that came from another store, and is not archived. */
  record ReleaseInput(Path file, @JsonProperty("stamp") FileVersion version, boolean rejected)
      implements Task {
    @Override
    public String describe() {
      return "let go of the copy of " + file;
    }

    @Override
    public void performBy(Performer performer) throws IOException {
      performer.releaseInput(this);
    }
  }

  /** Lets the source drop what it kept for the delivery, as befits an outcome. */
  record ReleaseSource(Outcome outcome) implements Task {
    @Override
    public String describe() {
      return "clear what the source kept";
    }

    @Override
    public void performBy(Performer performer) throws IOException {
      performer.releaseSource(this);
    }
  }

  /** Adds the delivery to the history. */
  record RecordHistory() implements Task {
    @Override
    public String describe() {
      return "record the delivery";
    }

    @Override
    public void performBy(Performer performer) throws IOException {
      performer.recordHistory();
    }
  }

  /** Copies the bad records from their reject files to the pipeline's table for them. */
  record KeepRejects() implements Task {
    @Override
    public String describe() {
      return "keep the bad records in their table";
    }

    @Override
    public void performBy(Performer performer) throws IOException {
      performer.keepRejects();
    }
  }

  /** Calls a notifier: the one of this name that has so many others of the name before it. */
  record Notify(String notifier, int position, @Nullable String drift) implements Task {
    @Override
    public String describe() {
      return "notify by " + notifier;
    }

    @Override
    public void performBy(Performer performer) throws IOException {
      performer.notify(this);
    }
  }
}
