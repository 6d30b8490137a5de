package io.flatbed.engine;

import java.nio.file.Path;

/**
 * What a person hands in. It is held by the pipeline's needs, and while that is paused.
 *
 * @param id the caller's own. Once a delivery with it has loaded, or been rejected or a duplicate,
 *     the same id gives that result again; so after a crash, just ask again.
 * @param by the person, for the history
 */
public record Submission(String id, String by, Subject subject, Amendments amendments)
    implements DeliveryRequest {
  /** What is handed in. */
  public sealed interface Subject {}

  /** A local file, which is treated as if it had come into the inbox under its name. */
  public record NewFile(Path file) implements Subject {}

  /**
   * The file of a rejected delivery, where it lies now. It is refused if a later one may have had
   * its place.
   */
  public record RejectedFile(String delivery) implements Subject {}

  /**
   * Corrections to a partial delivery. Those that are still bad never keep the others from loading.
   *
   * @param file a reject file, as {@link Feed#copyRejects} gives it
   * @param onlyEdited whether a record that has no edit stays bad. By itself it might pass, as the
   *     second of two with one key would.
   */
  public record BadRecords(String delivery, Path file, boolean onlyEdited) implements Subject {}
}
