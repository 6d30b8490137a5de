package io.flatbed.core.run;

import io.flatbed.core.disk.Disk;
import io.flatbed.core.state.StateFolder;
import io.flatbed.core.state.StoredJson;
import jakarta.inject.Inject;
import java.io.IOException;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * What a pipeline remembers of its schedule and its chores. Only the holder of its lock changes
 * that.
 */
public final class Timetable {
  private static final String FILE = "timetable.json";

  /** What is remembered: a time, or a delivery's id. */
  public enum Note {
    /** When the latest scheduled run began, or the schedule was first watched. */
    RAN,
    /** The schedule and zone that that goes by. */
    TIMES,
    /** The latest load of its needs that it has run after. */
    RAN_AFTER,
    TOLD_LATE,
    TIDIED,
    /** A failure of no file, after which a run has found all in order. */
    OVERCOME
  }

  private record Stored(Map<Note, String> notes) {}

  private final StateFolder state;
  private final Disk disk;

  @Inject
  public Timetable(StateFolder state, Disk disk) {
    this.state = state;
    this.disk = disk;
  }

  public Optional<String> get(Note note) throws IOException {
    return Optional.ofNullable(notes().get(note));
  }

  public Optional<Instant> time(Note note) throws IOException {
    return get(note).map(Instant::parse);
  }

  void put(Note note, Object value) throws IOException {
    Map<Note, String> notes = new TreeMap<>(notes());
    notes.put(note, value.toString());
    disk.replace(state.resolve(FILE), StoredJson.write(new Stored(notes)));
  }

  public boolean isPaused() {
    return state.resolve("paused").toFile().exists();
  }

  /** It needs no lock. */
  public void setPaused(boolean paused) throws IOException {
    if (paused) {
      disk.writeAt(state.resolve("paused"), 0, new byte[0]);
    } else {
      disk.delete(state.resolve("paused"));
    }
  }

  private Map<Note, String> notes() throws IOException {
    return StoredJson.read(state.resolve(FILE), Stored.class).map(Stored::notes).orElse(Map.of());
  }
}
