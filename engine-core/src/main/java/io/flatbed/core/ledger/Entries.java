package io.flatbed.core.ledger;

import io.flatbed.api.commit.LedgerEntry;
import io.flatbed.core.content.Fingerprint;
import io.flatbed.core.support.Digests;
import java.util.List;

/**
 * The entries by which the ledger knows one delivery, for each of its tables: one for its bytes,
 * one for its records and, if it loaded in part, one with a sample of those that did. Format 1 has
 * only the first.
 *
 * @param reading a digest of the source's options, under which the same bytes are the same records
 * @param guarded whether the delivery must not load if another has its claims
 */
public record Entries(
    String delivery,
    String pipeline,
    String file,
    Fingerprint bytes,
    Identity identity,
    String reading,
    boolean guarded) {
  private static final int HEAD_DIGITS = 16;
  private static final int IDENTITY_DIGITS = 32;
  private static final String RECORDS = "records:";
  private static final String PARTIAL = "partial:";

  /** The entry of a delivery that has no file, and so is never a duplicate. */
  public static LedgerEntry withoutContent(
      String delivery, String pipeline, String table, String file) {
    String claim = Digests.of(delivery, table);
    return new LedgerEntry(delivery, pipeline, table, file, claim, 0, "", head(claim), "/");
  }

  /** The same delivery under another identity. */
  public Entries as(Identity other) {
    return new Entries(delivery, pipeline, file, bytes, other, reading, guarded);
  }

  static boolean isOfFormat1(LedgerEntry entry) {
    return !entry.variant().contains("/");
  }

  static boolean hasIdentity(LedgerEntry entry, Identity identity) {
    return entry.variant().startsWith(identity.digest().substring(0, IDENTITY_DIGITS) + "/");
  }

  boolean appends() {
    return identity instanceof Identity.OfValues;
  }

  /**
   * The heads of entries with these bytes and, where the pipeline appends, with a start of them.
   */
  List<String> bytesHeads() {
    return appends() ? bytes.heads() : List.of(head(identity.digest()));
  }

  LedgerEntry ofBytes(String table) {
    return entry(
        table,
        bytes.size(),
        bytes.digest(),
        appends() ? bytes.head() : head(identity.digest()),
        guarded);
  }

  /**
   * Whether the entry is of these bytes, read as they are now. Format 1 does not say how they were.
   */
  boolean hasSameBytes(LedgerEntry entry) {
    return isOfFormat1(entry)
        ? entry.digest().equals(appends() ? bytes.digest() : "")
        : entry.digest().equals(bytes.digest()) && entry.variant().endsWith("/" + head(reading));
  }

  LedgerEntry ofRecords(String table, String digest) {
    String head = head(appends() ? digest : Digests.of(digest, identity.digest()));
    return entry(table, bytes.size(), RECORDS + digest, head, guarded);
  }

  String partialHead() {
    return head(Digests.of(PARTIAL, identity.digest()));
  }

  LedgerEntry ofPartial(String table, long loaded, String sample) {
    return entry(table, loaded, PARTIAL + sample, partialHead(), false);
  }

  static String sampleOf(LedgerEntry partial) {
    return partial.digest().substring(PARTIAL.length());
  }

  private LedgerEntry entry(String table, long size, String digest, String head, boolean shared) {
    String variant =
        identity.digest().substring(0, IDENTITY_DIGITS)
            + "/"
            + (digest.contains(":") ? "" : head(reading));
    return new LedgerEntry(
        delivery,
        pipeline,
        table,
        file,
        Digests.of(table, digest, shared ? variant : delivery),
        size,
        digest,
        head,
        variant);
  }

  private static String head(String digest) {
    return digest.substring(0, HEAD_DIGITS);
  }
}
