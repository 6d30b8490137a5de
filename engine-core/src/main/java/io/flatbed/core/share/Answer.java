package io.flatbed.core.share;

import io.flatbed.core.convert.Converters;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a worker has made of a share.
 *
 * @param refusal why it could not, in which case nothing else counts
 * @param spool the file of its recordings, whose name is that attempt's own
 * @param start the state that it has guessed for the start of its range
 * @param end the state in which that ends
 * @param texts what counts as content, beyond what the source says as it opens
 */
record Answer(
    @Nullable String refusal,
    String spool,
    long bytes,
    long records,
    String start,
    String end,
    long lines,
    List<Converters.Change> changes,
    List<String> notes,
    List<String> texts) {
  static Answer refusing(String why) {
    return new Answer(why, "", 0, 0, "", "", 0, List.of(), List.of(), List.of());
  }
}
