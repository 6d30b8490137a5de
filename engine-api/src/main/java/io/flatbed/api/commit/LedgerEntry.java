package io.flatbed.api.commit;

/**
 * One of a delivery's rows in the ledger, for one table.
 *
 * @param claim unique in the ledger: the same for deliveries that must not both load
 * @param size the bytes or records that the digest is of
 * @param digest what the content is known by, in at most 64 characters
 * @param head what the entry is looked up by, in at most 16
 * @param variant what tells deliveries of the same content apart, in at most 64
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
