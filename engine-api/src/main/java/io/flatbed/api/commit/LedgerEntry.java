package io.flatbed.api.commit;

/**
 * A delivery's row in the ledger, for one table.
 *
 * @param claim unique in the ledger: the same for deliveries that must not both load
 * @param size the bytes of content
 * @param digest the SHA-256 of the content, in hex
 * @param head a digest of its start, by which a longer copy of it is found
 * @param variant a digest of the values that the rows took from the file's name
 */
public record LedgerEntry(
    String delivery,
    String pipeline,
    String table,
    String file,
    String claim,
    long size,
    String digest,
    String head,
    String variant) {}
