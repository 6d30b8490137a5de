package io.flatbed.api.commit;

import io.flatbed.api.SinkWriter;
import io.flatbed.api.problem.PipelineException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes files under hidden names, which the engine syncs and renames when it commits. */
public interface OutputFiles {
  /**
   * Makes an empty hidden file that will become {@code target}. The sink may open it as often as it
   * likes, and must have closed it by the end of {@link SinkWriter#close}.
   *
   * @param overwrite whether a different file at the target may be replaced
   */
  Path stage(Path target, boolean overwrite) throws IOException;

  /**
   * Like {@link #stage}, for lines that are added to the target if it is there. The sink must
   * declare that it {@linkplain FileEffect#appends appends}.
   *
   * @param start what the sink writes first, such as a header. A file that is there must start so
   *     too, and does not get it again.
   * @param lineEnd what is put in first if that file lacks it at its end
   */
  default Path stageAddition(Path target, byte[] start, byte[] lineEnd) throws IOException {
    return stage(target, false);
  }

  /** Whether a file is there already, in whichever store. */
  default boolean exists(Path target) {
    return Files.exists(target);
  }

  /** Has a file deleted when the delivery commits. */
  void remove(Path obsolete);

  /**
   * For a sink that writes plain text: refuses a path that promises something else. The engine
   * itself compresses a file whose name ends in {@code .gz} or {@code .zip}.
   *
   * @param path as the pipeline has it, or filled
   * @throws PipelineException if it names another format
   */
  static void requireTextName(String path) {

    Matcher ending =
        Pattern.compile(
                "(?i)\\.(xls[xmb]?|ods|bz2|xz|zst|7z|rar|tar|tgz|parquet|avro|pdf)(\\.gz|\\.zip)?(\\.pgp|\\.gpg)?$")
            .matcher(path);
    if (ending.find()) {
      throw new PipelineException(
          path
              + " would hold plain text, though its name ends in "
              + ending.group()
              + "; end it in .csv, .txt, .gz or .zip"
              + (ending.group(1).equalsIgnoreCase("xlsx") ? ", or use the sink excel" : ""));
    }
  }
}
