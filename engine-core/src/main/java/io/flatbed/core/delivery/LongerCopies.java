package io.flatbed.core.delivery;

import io.flatbed.api.problem.RejectedException;
import io.flatbed.core.content.Fingerprint;
import io.flatbed.core.ledger.LedgerGate;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Finds, among the inputs that one delivery appends, one that starts with the whole of another. */
final class LongerCopies {
  private record Appended(String kind, PartInput input, Fingerprint bytes) {}

  private final List<Appended> all = new ArrayList<>();

  /** Only inputs of one kind, which go to the same tables under the same identity, are compared. */
  void add(String kind, PartInput input, Fingerprint bytes) {
    all.add(new Appended(kind, input, bytes));
  }

  void refuseAny(Inputs inputs) throws IOException {
    Map<String, List<Appended>> byHead =
        all.stream().collect(Collectors.groupingBy(one -> one.kind() + one.bytes().head()));
    for (Appended longer : all) {
      Map<Long, String> starts = new HashMap<>();
      for (Appended other :
          longer.bytes().heads().stream()
              .flatMap(head -> byHead.getOrDefault(longer.kind() + head, List.of()).stream())
              .toList()) {
        long size = other.bytes().size();
        if (size < longer.bytes().size() && !starts.containsKey(size)) {
          starts.put(size, Fingerprint.ofFirst(size, longer.input().bytes.content).digest());
        }
        if (other.bytes().digest().equals(starts.get(size))) {
          inputs.turnTo(Optional.of(longer.input().name));
          throw new RejectedException(
              LedgerGate.LONGER_COPY,
              "starts with all of "
                  + other.input().name
                  + ", as after an upload that stalled; remove that one",
              "if both are meant, run with --force");
        }
      }
    }
  }
}
