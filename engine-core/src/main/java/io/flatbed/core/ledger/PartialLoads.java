package io.flatbed.core.ledger;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import com.google.common.primitives.Longs;
import io.flatbed.api.Sorter;
import io.flatbed.api.commit.LedgerEntry;
import io.flatbed.core.commit.StagedFiles;
import io.flatbed.core.content.HashLog;
import io.flatbed.core.disk.Disk;
import io.flatbed.core.disk.FileNames;
import io.flatbed.core.state.StateFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;

/**
 * Compares a pass's records with those that partial deliveries loaded. The ledger has a few of each
 * one's hashes, and the host that loaded it has them all. Any other host goes by the few.
 */
public final class PartialLoads {
  private static final int SAMPLED = 4;
  private static final int DIGITS = 14;
  private static final byte[] EARLIER = {0};
  private static final byte[] CURRENT = {1};

  private final HashLog current;
  private final Path folder;
  private final Supplier<Sorter> sorters;

  public PartialLoads(HashLog current, StateFolder state, Supplier<Sorter> sorters) {
    this.current = current;
    this.sorters = sorters;
    folder = state.resolve("partial");
  }

  /**
   * Has the hashes kept if the delivery commits. Those of one input among several go by their
   * sample.
   */
  public void keep(String delivery, boolean amongOthers, StagedFiles files) throws IOException {
    Files.copy(
        current.file(),
        files.stageState(
            Disk.privateFolder(folder).resolve(amongOthers ? delivery + "-" + sample() : delivery)),
        StandardCopyOption.REPLACE_EXISTING);
  }

  /** The lowest hashes of the records that load, which are as good as any picked at random. */
  String sample() throws IOException {
    TreeSet<Long> lowest = new TreeSet<>();
    current.read(
        (hash, loaded) -> {
          if (loaded && lowest.add(shortened(hash)) && lowest.size() > SAMPLED) {
            lowest.pollLast();
          }
        });
    return lowest.stream().map(hash -> HexFormat.of().toHexDigits(hash, DIGITS)).collect(joining());
  }

  /** The first of these deliveries whose every loaded record the pass has. */
  Optional<LedgerEntry> firstHeldWhole(List<LedgerEntry> partials) throws IOException {
    if (partials.isEmpty()) {
      return Optional.empty();
    }
    Set<Long> absent = new HashSet<>();
    partials.forEach(partial -> absent.addAll(sampleOf(partial)));
    current.read((hash, loaded) -> absent.remove(shortened(hash)));
    for (LedgerEntry partial : partials) {
      Path ofInput =
          folder.resolve(FileNames.escape(partial.delivery() + "-" + Entries.sampleOf(partial)));
      Path kept =
          Files.exists(ofInput) ? ofInput : folder.resolve(FileNames.escape(partial.delivery()));
      if (partial.size() <= current.size()
          && sampleOf(partial).stream().noneMatch(absent::contains)
          && (!Files.exists(kept) || holdsAllLoadedOf(new HashLog(kept)))) {
        return Optional.of(partial);
      }
    }
    return Optional.empty();
  }

  /** Equal records are counted: each earlier one takes up one of ours, which sort before it. */
  private boolean holdsAllLoadedOf(HashLog earlier) throws IOException {
    Sorter byHash = sorters.get();
    current.read((hash, loaded) -> byHash.add(Longs.toByteArray(hash), CURRENT));
    earlier.read(
        (hash, loaded) -> {
          if (loaded) {
            byHash.add(Longs.toByteArray(hash), EARLIER);
          }
        });
    byte[] hash = {};
    long spare = 0;
    for (Sorter.Cursor records = byHash.sorted();
        spare >= 0 && records.next();
        hash = records.key()) {
      spare =
          (Arrays.equals(hash, records.key()) ? spare : 0)
              + (Arrays.equals(records.value(), CURRENT) ? 1 : -1);
    }
    return spare >= 0;
  }

  private static List<Long> sampleOf(LedgerEntry partial) {
    return Splitter.fixedLength(DIGITS)
        .splitToStream(Entries.sampleOf(partial))
        .map(HexFormat::fromHexDigitsToLong)
        .toList();
  }

  private static long shortened(long hash) {
    return hash >>> (Long.SIZE - 4 * DIGITS);
  }
}
