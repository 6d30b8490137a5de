package io.flatbed.plugin.fixedwidth;

import io.flatbed.api.Option;
import io.flatbed.plugin.text.spi.rows.RecordType;
import java.util.List;
import java.util.Map;

/**
 * One type of record in a fixed-width file: the widths of its fields, under the part that it plays.
 */
public record FixedRecordType(
    @Option("The widths of the record that comes once, first.") Map<String, Integer> first,
    @Option("The widths of a record that starts a group; its fields are added to its details.")
        Map<String, Integer> group,
    @Option(value = "The widths of a detail.", form = Option.Form.SHORTHAND)
        Map<String, Integer> detail,
    @Option("The widths of the record that closes each group.") Map<String, Integer> groupEnd,
    @Option("The widths of the record that comes once, last.") Map<String, Integer> last,
    @Option("The widths of a record that adds its fields to the detail before it.")
        Map<String, Integer> addendum,
    @Option(
            value =
                "Whether a second such addendum is a bad record, or has its values joined to the"
                    + " first's with a space.",
            byDefault = "reject")
        RecordType.Repeats repeats) {

  Map.Entry<RecordType.Role, Map<String, Integer>> given() {
    return RecordType.theOne(
        List.of(first, group, detail, groupEnd, last, addendum), widths -> !widths.isEmpty());
  }

  RecordType named(String code) {
    Widths.check(given().getValue());
    return new RecordType(
        code, given().getKey(), List.copyOf(given().getValue().keySet()), repeats);
  }
}
