package io.flatbed.core.delivery;

import io.flatbed.api.commit.LedgerEntry;
import io.flatbed.api.commit.TableEffect;
import io.flatbed.api.commit.Transaction;
import io.flatbed.core.ledger.Entries;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;

/** The ledger's questions to a delivery of one input, which is a duplicate if that is. */
final class OneInputCheck implements DuplicateCheck {
  private final PassState pass;
  private final Reading only;
  private Optional<InputClaim> claim = Optional.empty();

  OneInputCheck(PassState pass, Reading only) {
    this.pass = pass;
    this.only = only;
  }

  /** Begins a transaction with entries by which no other delivery is known. */
  static Pass.Ending beginUnclaimed(PassState pass, Transaction transaction, List<String> tables) {
    String file = InputClaim.labelOf(pass, pass.delivery.job().files().stream().findFirst());
    List<LedgerEntry> entries =
        (tables.isEmpty() ? List.of("") : tables)
            .stream()
                .map(
                    table ->
                        Entries.withoutContent(
                            pass.delivery.id(), pass.environment.pipeline(), table, file))
                .toList();
    return transaction.begin(entries) ? Pass.Ending.READY : Pass.Ending.DUPLICATE;
  }

  @Override
  public Pass.Ending begin() throws IOException {
    Transaction transaction = pass.ledger();
    if (transaction == null) {
      return Pass.Ending.READY;
    }
    claim = InputClaim.of(pass, only, transaction, pass.remarks, new HashSet<>());
    if (claim.isEmpty()) {
      List<String> appended = only.input.part.appendedTo();
      return beginUnclaimed(
          pass,
          transaction,
          appended.isEmpty() ? only.input.part.tables(TableEffect.Kind.values()) : appended);
    }
    pass.delivery.inputs().fingerprint = Optional.of(claim.get().bytes);
    return !claim.get().loadedInAnotherMode() && claim.get().gate.admitBytes()
        ? Pass.Ending.READY
        : Pass.Ending.DUPLICATE;
  }

  @Override
  public void beforeReading(Reading reading) throws IOException {
    if (claim.isPresent()) {
      claim.get().startHashing();
    }
  }

  @Override
  public Pass.Ending afterReading(Reading reading, InputCounts counts) throws IOException {
    return claim.isEmpty() || claim.get().admitRecords(counts)
        ? Pass.Ending.READY
        : Pass.Ending.DUPLICATE;
  }

  @Override
  public void finish() throws IOException {
    if (claim.isPresent()) {
      claim.get().noteIfPartial();
    }
  }
}
