package io.flatbed.plugin.headerdetail;

import io.flatbed.api.Context;
import io.flatbed.api.Option;
import io.flatbed.api.Sink;
import io.flatbed.api.SinkWriter;
import io.flatbed.api.Step;
import io.flatbed.api.commit.Effect;
import io.flatbed.api.commit.OutputFiles;
import io.flatbed.api.data.Schema;
import io.flatbed.api.option.Placeholders;
import io.flatbed.api.option.Template;
import io.flatbed.plugin.text.spi.write.TextFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Step(
    name = "header-detail",
    doc = "Writes one file of groups, each a header line, its details and a trailer.")
public record HeaderDetail(
    @Option("The file to write.") Template path,
    @Option("The columns whose values make a group. Without them, all rows are one.")
        List<String> groupBy,
    @Option(
            value = "The fields of the file's first line.",
            fills = {
              HeaderDetail.COUNT,
              HeaderDetail.SUM,
              HeaderDetail.RECORDS,
              HeaderDetail.GROUPS
            })
        List<Field> fileHeader,
    @Option(
            value = "The fields of the line above each group.",
            fills = {
              HeaderDetail.ROW,
              HeaderDetail.SEQ,
              HeaderDetail.COUNT,
              HeaderDetail.SUM,
              HeaderDetail.RECORDS,
              HeaderDetail.GROUPS
            })
        List<Field> header,
    @Option(
            value = "The fields of each row's line.",
            fills = {HeaderDetail.ROW, HeaderDetail.SEQ})
        List<Field> detail,
    @Option(
            value = "The fields of the line below each group.",
            fills = {
              HeaderDetail.ROW,
              HeaderDetail.SEQ,
              HeaderDetail.COUNT,
              HeaderDetail.SUM,
              HeaderDetail.RECORDS,
              HeaderDetail.GROUPS
            })
        List<Field> trailer,
    @Option(
            value = "The fields of the file's last line.",
            fills = {
              HeaderDetail.COUNT,
              HeaderDetail.SUM,
              HeaderDetail.RECORDS,
              HeaderDetail.GROUPS
            })
        List<Field> fileTrailer,
    @Option("Fills the file up to a whole number of blocks.") @Nullable Block block,
    @Option(form = Option.Form.FLAT) TextFormat format)
    implements Sink {

  static final String ROW = Placeholders.ROW;
  static final String COUNT = "count";
  static final String SUM = "sum:";
  static final String SEQ = "seq";
  static final String RECORDS = "records";
  static final String GROUPS = "groups";

  public HeaderDetail {
    OutputFiles.requireTextName(path.toString());
    if (detail.isEmpty()) {
      throw new IllegalArgumentException("needs detail, such as detail: [D, \"${row.id}\"]");
    }
    if (detail.stream()
        .flatMap(field -> field.template().placeholders().stream())
        .anyMatch(HeaderDetail::isOfRows)) {
      throw new IllegalArgumentException("a detail cannot have a sum; put it in a trailer");
    }
  }

  /** Whether a placeholder is a total of some rows. */
  static boolean isOfRows(String placeholder) {
    return placeholder.equals(COUNT) || placeholder.startsWith(SUM);
  }

  @Override
  public List<Effect> effects() {
    return List.of(format.effect(path));
  }

  @Override
  public SinkWriter open(Schema input, Context context) {
    return new GroupedWriter(this, input, context);
  }
}
