package io.flatbed.core.delivery;

import com.google.common.collect.Maps;
import io.flatbed.api.commit.TableEffect;
import io.flatbed.api.commit.Transaction;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.core.content.Fingerprint;
import io.flatbed.core.context.PassRemarks;
import io.flatbed.core.inbox.InboxFile;
import io.flatbed.core.ledger.Entries;
import io.flatbed.core.ledger.Identity;
import io.flatbed.core.ledger.LedgerGate;
import io.flatbed.core.support.Digests;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The ledger's questions to a delivery of several inputs. The delivery claims them all together.
 * Each input that is appended also claims its own bytes and records, as it would alone, and is left
 * out if another has.
 */
final class SeveralInputsCheck implements DuplicateCheck {
  private final PassState pass;
  private final List<Reading> readings;
  private final Map<Reading, InputClaim> appending = new LinkedHashMap<>();
  private final Set<String> claimed = new HashSet<>();
  private final Map<String, String> inputsByContent = new HashMap<>();

  /** Takes the ledger's words on an input that it knows. */
  private final PassRemarks answers = new PassRemarks();

  SeveralInputsCheck(PassState pass, List<Reading> readings) {
    this.pass = pass;
    this.readings = readings;
  }

  @Override
  public Pass.Ending begin() throws IOException {
    Transaction transaction = pass.transaction();
    if (transaction == null) {
      return Pass.Ending.READY;
    }
    List<String> digests = new ArrayList<>();
    long size = 0;
    for (Reading reading : readings) {
      turnTo(reading);
      Optional<InputClaim> claim = InputClaim.of(pass, reading, transaction, answers, claimed);
      claim.filter(InputClaim::appends).ifPresent(own -> appending.put(reading, own));
      Fingerprint bytes = reading.input.bytes.fingerprint().orElseThrow();
      size += bytes.size();
      digests.addAll(
          List.of(
              bytes.digest(),
              reading.input.part.key(),
              reading.input.division.orElse(""),
              Digests.of(
                  Maps.filterKeys(reading.input.values.data(), reading.usedBySteps::contains)
                      .toString()),
              claim.filter(InputClaim::appends).map(own -> own.identity.digest()).orElse("")));
    }
    String digest = Digests.of(digests.toArray(String[]::new));
    Fingerprint whole =
        new Fingerprint(size, digest, List.of(digest.substring(0, Fingerprint.HEAD_DIGITS)));
    pass.delivery.inputs().fingerprint = Optional.of(whole);
    pass.delivery.inputs().turnTo(Optional.empty());
    List<String> tables =
        readings.stream()
            .flatMap(reading -> reading.input.part.tables(TableEffect.Kind.values()).stream())
            .distinct()
            .toList();
    if (tables.isEmpty()) {
      return OneInputCheck.beginUnclaimed(pass, transaction, tables);
    }
    LedgerGate together =
        new LedgerGate(entriesOf(whole), tables, transaction, pass.remarks, claimed);
    if (together.knowsBytes()) {
      return Pass.Ending.DUPLICATE;
    }
    if (leaveOutKnownBytes()) {
      return Pass.Ending.SOME_LEFT_OUT;
    }
    return together.admitBytes() ? Pass.Ending.READY : Pass.Ending.DUPLICATE;
  }

  @Override
  public void beforeReading(Reading reading) throws IOException {
    InputClaim claim = appending.get(reading);
    if (claim != null) {
      claim.startHashing();
    }
  }

  /**
   * An input that gives no row claims nothing, or its header would pass for the start of every
   * later file.
   */
  @Override
  public Pass.Ending afterReading(Reading reading, InputCounts counts) throws IOException {
    InputClaim claim = appending.get(reading);
    if (claim == null || counts.written() == 0) {
      return Pass.Ending.READY;
    }
    String twin =
        InputClaim.isGuarded(pass, true)
            ? inputsByContent.putIfAbsent(
                Digests.of(
                    reading.input.part.key(), claim.identity.digest(), reading.content.digest()),
                reading.input.name)
            : null;
    if (twin != null) {
      leaveOut(reading, "it has the same content as " + twin + "; --force loads both");
    } else if (!claim.admitRecords(counts) || !claim.gate.addBytes()) {
      leaveOut(reading, answers.latestNote());
    } else {
      return Pass.Ending.READY;
    }
    return Pass.Ending.SOME_LEFT_OUT;
  }

  @Override
  public void notePartials() throws IOException {
    for (InputClaim claim : appending.values()) {
      claim.noteIfPartial();
    }
  }

  private Entries entriesOf(Fingerprint whole) {
    InboxFile first = pass.delivery.job().files().get(0);
    String label = InputClaim.labelOf(pass, Optional.of(first));
    Identity identity =
        appending.isEmpty()
            ? new Identity.OfFile(label, first.version())
            : Identity.OfValues.of(label, Map.of(), Set.of(), Set.of(), pass.pipeline.files());
    return new Entries(
        pass.delivery.id(),
        pass.environment.pipeline(),
        label,
        whole,
        identity,
        whole.digest(),
        InputClaim.isGuarded(pass, !appending.isEmpty()));
  }

  private boolean leaveOutKnownBytes() {
    boolean any = false;
    for (Map.Entry<Reading, InputClaim> input : appending.entrySet()) {
      turnTo(input.getKey());
      if (input.getValue().loadedInAnotherMode() || input.getValue().gate.knowsBytes()) {
        leaveOut(input.getKey(), answers.latestNote());
        any = true;
      }
    }
    pass.delivery.inputs().turnTo(Optional.empty());
    return any;
  }

  private void leaveOut(Reading reading, String reason) {
    if (reading.input.part.needsAllRows()
        && readings.stream()
            .anyMatch(
                other -> other.input.part.equals(reading.input.part) && !other.equals(reading))) {
      throw new RejectedException(
          "appended-before",
          "this input was appended before, and without it another table would lose its rows; ask"
              + " whoever runs this feed",
          "append and replace in pipelines of their own, or run with --force");
    }
    reading.input.leftOutBecause = Optional.of(reading.input.name + " is left out: " + reason);
  }

  private void turnTo(Reading reading) {
    pass.delivery.inputs().turnTo(Optional.of(reading.input.name));
  }
}
