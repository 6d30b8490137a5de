package io.flatbed.core.delivery;

import com.google.common.collect.Maps;
import io.flatbed.api.commit.TableEffect;
import io.flatbed.api.commit.Transaction;
import io.flatbed.core.content.Fingerprint;
import io.flatbed.core.context.PassRemarks;
import io.flatbed.core.support.Digests;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The ledger's questions to a delivery of several inputs. Besides their {@link JointClaim}, each
 * input that is appended claims its own bytes and records, as it would alone, and is left out if
 * another has.
 */
final class SeveralInputsCheck implements DuplicateCheck {
  private final PassState pass;
  private final Inputs inputs;
  private final List<Reading> readings;
  private final Map<Reading, InputClaim> appending = new LinkedHashMap<>();
  private final Set<String> claimed = new HashSet<>();
  private final Map<String, String> inputsByContent = new HashMap<>();
  private final LongerCopies appended = new LongerCopies();

  /** Takes the ledger's words on an input that it knows. */
  private final PassRemarks answers = new PassRemarks();

  SeveralInputsCheck(PassState pass, List<Reading> readings) {
    this.pass = pass;
    this.readings = readings;
    inputs = pass.delivery.inputs();
  }

  @Override
  public Pass.Ending begin() throws IOException {
    Transaction transaction = pass.ledger();
    if (transaction == null) {
      return Pass.Ending.READY;
    }
    List<String> tables =
        readings.stream()
            .flatMap(reading -> reading.input.part.inLedger().stream())
            .distinct()
            .toList();
    if (tables.isEmpty()) {
      return OneInputCheck.beginUnclaimed(pass, transaction, tables);
    }
    Map<Reading, String> digests = new LinkedHashMap<>();
    long size = 0;
    for (Reading reading : readings) {
      turnTo(reading);
      InputClaim.of(pass, reading, transaction, answers, claimed)
          .filter(InputClaim::appends)
          .ifPresent(own -> appending.put(reading, own));
      digests.put(reading, digestOf(reading));
      size += reading.input.bytes.fingerprint().orElseThrow().size();
    }
    inputs.turnTo(Optional.empty());
    // The first pass has left nothing out.
    String digest = Digests.of(digests.values().toArray(String[]::new));
    Fingerprint whole =
        inputs.fingerprint.orElse(
            new Fingerprint(size, digest, List.of(digest.substring(0, Fingerprint.HEAD_DIGITS))));
    inputs.fingerprint = Optional.of(whole);
    JointClaim joint = new JointClaim(pass, whole, tables, transaction, claimed);
    if (joint.isKnown()) {
      return Pass.Ending.DUPLICATE;
    }
    digests.forEach(this::leaveOutIfKnown);
    inputs.turnTo(Optional.empty());
    if (readings.stream().anyMatch(reading -> reading.input.leftOutBecause.isPresent())) {
      return Pass.Ending.SOME_LEFT_OUT;
    }
    return joint.begin() ? Pass.Ending.READY : Pass.Ending.DUPLICATE;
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
    String kind = Digests.of(reading.input.part.key(), claim.identity.digest());
    if (leaveOutIfTwin(reading, Digests.of(kind, reading.content.digest()))) {
      return Pass.Ending.SOME_LEFT_OUT;
    } else if (!claim.admitRecords(counts) || !claim.gate.addBytes()) {
      leaveOutAsAppended(reading);
      return Pass.Ending.SOME_LEFT_OUT;
    }
    appended.add(kind, reading.input, claim.bytes);
    return Pass.Ending.READY;
  }

  @Override
  public void finish() throws IOException {
    if (InputClaim.isGuarded(pass, true)) {
      appended.refuseAny(inputs);
    }
    for (InputClaim claim : appending.values()) {
      claim.noteIfPartial();
    }
  }

  /** The same for inputs that give the same rows to the same tables. */
  private String digestOf(Reading reading) throws IOException {
    PartInput input = reading.input;
    InputClaim claim = appending.get(reading);
    return Digests.of(
        input.bytes.fingerprint().orElseThrow().digest(),
        input.part.key(),
        input.division.orElse(""),
        Maps.filterKeys(input.values.data(), reading.usedBySteps::contains).toString(),
        claim == null ? "" : claim.identity.digest());
  }

  private void leaveOutIfKnown(Reading reading, String digest) {
    turnTo(reading);
    InputClaim claim = appending.get(reading);
    if (claim != null && (claim.loadedInAnotherMode() || claim.gate.knowsBytes())) {
      leaveOutAsAppended(reading);
    } else if (claim == null && !reading.input.part.tables(TableEffect.Kind.REPLACES).isEmpty()) {
      leaveOutIfTwin(reading, digest);
    }
  }

  private boolean leaveOutIfTwin(Reading reading, String content) {
    String twin =
        InputClaim.isGuarded(pass, true)
            ? inputsByContent.putIfAbsent(content, reading.input.name)
            : null;
    if (twin != null) {
      leaveOut(reading, "it has the same content as " + twin + "; --force loads both");
    }
    return twin != null;
  }

  private void leaveOutAsAppended(Reading reading) {
    reading.input.appendedBefore = true;
    leaveOut(reading, answers.latestNote());
  }

  private static void leaveOut(Reading reading, String reason) {
    reading.input.leftOutBecause = Optional.of(reading.input.name + " is left out: " + reason);
  }

  private void turnTo(Reading reading) {
    inputs.turnTo(Optional.of(reading.input.name));
  }
}
