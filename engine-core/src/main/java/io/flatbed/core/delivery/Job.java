package io.flatbed.core.delivery;

import io.flatbed.api.Input;
import io.flatbed.api.problem.Problem;
import io.flatbed.api.report.Report;
import io.flatbed.core.config.Workspace;
import io.flatbed.core.content.Fingerprint;
import io.flatbed.core.disk.FileNames;
import io.flatbed.core.history.HistoryEntry;
import io.flatbed.core.inbox.InboxFile;
import io.flatbed.core.ledger.LedgerGate;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What is to be delivered.
 *
 * @param file the name under which it is reported
 * @param values the placeholders that it brings
 * @param arrival its file in the inbox, if it has one
 * @param content its fingerprint, if that is known from an earlier delivery
 * @param replayOf the earlier delivery whose kept records are read in place of the input
 * @param standing what was wrong with that delivery, and can be seen only in its file
 * @param forced whether it loads even if it has before
 */
public record Job(
    Input input,
    @Nullable String file,
    Map<String, String> values,
    @Nullable InboxFile inboxFile,
    @Nullable Fingerprint content,
    @Nullable String replayOf,
    List<Problem> standing,
    boolean forced) {
  private static final Input NOTHING =
      new Input() {
        @Override
        public InputStream open() {
          return InputStream.nullInputStream();
        }

        @Override
        public InputStream openText(Charset encoding) {
          return open();
        }
      };

  public static Job of(InboxFile inboxFile, Input input) {
    return new Job(
        input,
        inboxFile.path().toString(),
        inboxFile.values(),
        inboxFile,
        null,
        null,
        List.of(),
        false);
  }

  public Job forcedIf(boolean force) {
    return new Job(input, file, values, inboxFile, content, replayOf, standing, force);
  }

  /** The same delivery again, under its first name and fingerprint so that it cannot load twice. */
  public static Job replay(HistoryEntry first) {
    return new Job(
        NOTHING,
        first.report().file(),
        first.values(),
        null,
        first.content(),
        first.report().delivery(),
        first.report().problems().stream()
            .map(Report.Finding::problem)
            .filter(problem -> problem.code().equals(LedgerGate.LONGER_COPY))
            .toList(),
        false);
  }

  /** A delivery with no file, in which the pipeline's name stands for the file's. */
  public static Job withoutFile(Workspace workspace) {
    String name = FileNames.escape(workspace.state().name());
    return new Job(
        NOTHING,
        null,
        Map.of("file.name", name, "file.stem", name, "file.ext", ""),
        null,
        null,
        null,
        List.of(),
        false);
  }
}
