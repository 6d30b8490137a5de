package io.flatbed.bench;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * One job, as each tool does it.
 *
 * @param reset puts everything back before a run
 * @param tools Flatbed first, and then the peer that it is compared with
 * @param checksum of what a tool has written; all must agree
 */
record Job(Step<?> reset, List<Map.Entry<String, Step<Timing>>> tools, Step<String> checksum) {
  interface Step<T> {
    T run() throws IOException, InterruptedException;
  }

  /** Runs the tools in turn, so that a slow spell of the machine hits all alike. */
  Map<String, Timing> measure(int runs) throws IOException, InterruptedException {
    Map<String, List<Timing>> timings = new LinkedHashMap<>();
    Map<String, String> checksums = new LinkedHashMap<>();
    for (int run = 0; run < runs; run++) {
      for (Map.Entry<String, Step<Timing>> tool : tools) {
        reset.run();
        timings
            .computeIfAbsent(tool.getKey(), name -> new ArrayList<>())
            .add(tool.getValue().run());
        if (run == 0 && tools.size() > 1) {
          checksums.put(tool.getKey(), checksum.run());
        }
      }
    }
    reset.run();
    if (Set.copyOf(checksums.values()).size() > 1) {
      throw new IOException("the outputs differ: " + checksums);
    }
    Map<String, Timing> summaries = new LinkedHashMap<>();
    timings.forEach((tool, all) -> summaries.put(tool, Timing.summary(all)));
    return summaries;
  }
}
