package io.flatbed.api.commit;

/**
 * Where a delivery's fate is recorded.
 *
 * @param extension the name of a {@link Ledger}
 * @param connection the name of one of the pipeline's connections
 */
public record LedgerAddress(String extension, String connection) {}
