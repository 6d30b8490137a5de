package io.flatbed.engine;

import java.nio.file.Path;
import java.util.List;

/**
 * What a {@link Run} is to deliver. A reject file that comes back corrected is a file like any
 * other.
 */
public sealed interface DeliveryRequest
    permits DeliveryRequest.DueFile,
        DeliveryRequest.DueFiles,
        DeliveryRequest.NamedFiles,
        DeliveryRequest.NamedFile,
        DeliveryRequest.Replay,
        DeliveryRequest.WithoutFile,
        Submission {
  /**
   * A file of the pipeline's inbox, as {@link Run#due} lists it. It is waited for until it has
   * settled, and passed over if it is no longer due.
   */
  record DueFile(Path path) implements DeliveryRequest {}

  /**
   * The files of the inbox that come {@code together}, as {@link Run#due} lists them. What is
   * delivered is all that are due once they have settled.
   */
  record DueFiles(List<Path> paths) implements DeliveryRequest {}

  /** Files anywhere, as one delivery, for a pipeline whose files come {@code together}. */
  record NamedFiles(List<Path> paths) implements DeliveryRequest {}

  /**
   * A file anywhere, which is read at once, and even if the pipeline has seen it. The ledger still
   * knows a duplicate.
   */
  record NamedFile(Path path) implements DeliveryRequest {}

  /** What the source kept of an earlier delivery, given by its id. */
  record Replay(String delivery) implements DeliveryRequest {}

  /** What a source that reads no files, such as a query, gives now. */
  record WithoutFile() implements DeliveryRequest {}
}
