package io.flatbed.plugin.split;

import io.flatbed.api.Context;
import io.flatbed.api.commit.OutputFiles;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.plugin.text.spi.write.LineFiles;
import java.io.IOException;
import java.nio.file.Path;

/** Starts the files of one split. */
final class PartFiles {
  final LineFiles written;

  private final Split options;
  private final byte[] start;
  private final OutputFiles outputs;
  private int count;

  PartFiles(Split options, byte[] start, Context context) {
    this.options = options;
    this.start = start;
    outputs = context.outputs();
    written = new LineFiles(context.threads());
  }

  /** Starts a file with its header. */
  LineFiles.LineFile start(Path target) throws IOException {
    if (++count > options.maxFiles()) {
      throw new RejectedException(
          "too-many-files",
          "the split would make more than " + options.maxFiles() + " files",
          "check its columns, or raise max-files");
    }
    LineFiles.LineFile part = written.open(options.format().stage(target, outputs));
    part.write(start);
    return part;
  }

  boolean exists(Path part) {
    return outputs.exists(part);
  }

  void remove(Path leftover) {
    outputs.remove(leftover);
  }
}
