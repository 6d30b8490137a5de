package io.flatbed.core.config;

import io.flatbed.api.Option;
import io.flatbed.api.commit.OutputFiles;
import io.flatbed.api.option.Template;
import io.flatbed.core.codec.EncryptedFiles;
import org.jspecify.annotations.Nullable;

/** The pipeline's {@code rejects}: how many records may be bad, and where they are listed. */
public record RejectsOptions(
    @Option(value = "How many records may be bad: a count, a percentage or all.", byDefault = "0")
        Allowance allow,
    @Option(
            value = "The reject file.",
            byDefault = "rejects/${file.stem}_${time:yyyy_MM_dd_HH_mm_ss}.csv")
        Template path,
    @Option("A table that also gets the bad records. It is made if it is missing.")
        @Nullable String table) {
  public RejectsOptions {
    OutputFiles.requireTextName(path.toString());
    if (EncryptedFiles.isNamed(path.toString())) {
      throw new IllegalArgumentException("reject files are not encrypted; end the path in .csv");
    }
  }
}
