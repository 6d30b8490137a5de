package io.flatbed.plugin.text.spi.delimited;

import io.flatbed.api.Option;
import io.flatbed.plugin.text.spi.rows.RecordType;
import java.util.List;
import java.util.Map;

/**
 * One type of record in a delimited file: the names of its fields, under the part that it plays.
 */
public record CsvRecordType(
    @Option("The fields of the record that comes once, first.") List<String> first,
    @Option("The fields of a record that starts a group; they are added to its details.")
        List<String> group,
    @Option(value = "The fields of a detail.", form = Option.Form.SHORTHAND) List<String> detail,
    @Option("The fields of the record that closes each group.") List<String> groupEnd,
    @Option("The fields of the record that comes once, last.") List<String> last,
    @Option("The fields of a record that adds them to the detail before it.") List<String> addendum,
    @Option(
            value =
                "Whether a second such addendum is a bad record, or has its values joined to the"
                    + " first's with a space.",
            byDefault = "reject")
        RecordType.Repeats repeats) {

  RecordType named(String code) {
    Map.Entry<RecordType.Role, List<String>> given =
        RecordType.theOne(
            List.of(first, group, detail, groupEnd, last, addendum), fields -> !fields.isEmpty());
    return new RecordType(code, given.getKey(), given.getValue(), repeats);
  }
}
