package io.flatbed.core.commit;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import io.flatbed.api.report.Outcome;
import io.flatbed.core.inbox.FileStamp;
import io.flatbed.core.inbox.SeenFile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Something to do once a delivery's outcome is settled. Each is safe to repeat. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "task")
@JsonSubTypes({
  @JsonSubTypes.Type(value = Task.Publish.class, name = "publish"),
  @JsonSubTypes.Type(value = Task.ArchiveInput.class, name = "put-away"),
  @JsonSubTypes.Type(value = Task.RememberInput.class, name = "remember"),
  @JsonSubTypes.Type(value = Task.ReleaseSource.class, name = "release"),
  @JsonSubTypes.Type(value = Task.RecordHistory.class, name = "history"),
  @JsonSubTypes.Type(value = Task.Notify.class, name = "notify")
})
public sealed interface Task {
  /** Gives staged files their names, and deletes the files that they make obsolete. */
  record Publish(List<Rename> files, List<String> obsolete) implements Task {}

  /**
   * A staged file and its name to be.
   *
   * @param sealed its {@link Publisher#inode} when it was finished, where the system tells that
   */
  record Rename(String staged, String target, IfTaken ifTaken, @Nullable String sealed) {}

  /** What to do where a different file has the name. */
  enum IfTaken {
    FAIL,
    REPLACE,
    COUNT
  }

  /** Moves the input and its marker to the archive or the quarantine, or copies the input alone. */
  record ArchiveInput(
      String file, FileStamp stamp, String target, @Nullable String marker, boolean copy)
      implements Task {}

  /** Notes what became of the input, in case it stays in the inbox. */
  record RememberInput(SeenFile sighting) implements Task {}

  /** Lets the source drop what it kept for the delivery, as befits an outcome. */
  record ReleaseSource(Outcome outcome) implements Task {}

  /** Adds the delivery to the history. */
  record RecordHistory() implements Task {}

  /** Calls a notifier: the one of this name that has so many others of the name before it. */
  record Notify(String notifier, int position) implements Task {}
}
