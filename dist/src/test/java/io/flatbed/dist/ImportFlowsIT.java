package io.flatbed.dist;

import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.dist.support.Dtsx;
import io.flatbed.dist.support.DtsxFlow;
import io.flatbed.dist.support.DtsxFlow.Part;
import io.flatbed.dist.support.DtsxFlow.Rows;
import io.flatbed.dist.support.ImportTest;
import io.flatbed.testkit.Xlsx;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** An imported data flow gives the rows that SSIS documents. */
class ImportFlowsIT extends ImportTest {
  private final DtsxFlow flow = new DtsxFlow("Load");

  private static Dtsx orders() {
    return new Dtsx().csv("In", "C:\\in\\orders.csv", "id", "name", "qty");
  }

  private Rows ordersWithNulls() {
    return flow.readWithNulls("In", "id:i4", "name:wstr 20", "qty:i4");
  }

  @Test
  void emptyFieldsQuotesSpacesAndTheCodePageAreAsInSsis() {
    trial(
        orders()
            .then(
                flow.into(
                    "T",
                    flow.read("In", "id:i4", "name:wstr 20", "qty:i4"),
                    "id:i4",
                    "name:wstr 20",
                    "qty:i4")));
    arrives("orders.csv", "qty,name,id\r\n,,1\r\n2,\"é ,2\r\n5,Total,3\r\n");
    run(0);
    assertThat(sql("select id, '<' || name || '>', qty from T"))
        .containsExactly("1,<>,0", "2,\"<\"\"é >\",2", "3,<Total>,5");
  }

  @Test
  void aFileWithNoHeaderIsReadByPositionInItsLocale() {
    trial(
        new Dtsx()
            .flatFile(
                "In",
                "C:\\in\\a.txt",
                "_x003B_",
                "DTS:LocaleID='1031' DTS:HeaderRowsToSkip='1' DTS:TextQualifier='_x0022_'",
                "day",
                "unused",
                "net",
                "rate")
            .then(
                flow.into(
                    "T",
                    flow.read("In", "day:dbDate", "unused:wstr 5", "net:numeric 9 2", "rate:r4"),
                    "day>booked:dbDate",
                    "net:numeric 9 2",
                    "rate:r4")));
    arrives("a.txt", "Title\r\n01.06.2019;\"a;b\";1.234,567;1,00070049034324\r\n");
    run(0);
    assertThat(sql("select * from T")).containsExactly("2019-06-01,1234.56,1.0007005");
  }

  @Test
  void aConversionGoesByItsOwnLocale() {
    Rows rows =
        flow.part("DataConvert", flow.read("In", "day:wstr 10"), "day")
            .adds("booked:dbDate;SourceInputColumnLineageID={day}");
    trial(
        new Dtsx()
            .csv("In", "C:\\in\\a.csv", "day")
            .then(
                flow.into("T", rows, "booked:dbDate")
                    .replace(
                        "componentClassID='Microsoft.DataConvert'",
                        "localeId='2057' componentClassID='Microsoft.DataConvert'")));
    arrives("a.csv", "day\r\n03/04/2024\r\n");
    run(0);
    assertThat(sql("select * from T")).containsExactly("2024-04-03");
  }

  @Test
  void aLineThatIsOneColumnKeepsItsCommas() {
    trial(
        new Dtsx()
            .csv("In", "C:\\in\\a.txt", "line")
            .then(flow.into("T", flow.read("In", "line:wstr 50"), "line:wstr 50")));
    arrives("a.txt", "line\r\nDoe, J;K|L\r\n");
    run(0);
    assertThat(sql("select * from T")).containsExactly("\"Doe, J;K|L\"");
  }

  @Test
  void aWorkbookIsReadThroughItsQueryAndConverted() throws IOException {
    Rows rows =
        flow.part(
                "ExcelSource",
                "Book",
                "AccessMode=2",
                "SqlCommand=select * from ['My Sheet$'] where [id] is not null")
            .gives("id:r8", "net:r8");
    trial(
        new Dtsx()
            .connection(
                "Book",
                "EXCEL",
                "",
                "DTS:ConnectionString='Provider=Microsoft.ACE.OLEDB.12.0;Data"
                    + " Source=C:\\in\\a.xlsx;Extended Properties=\"EXCEL 12.0;HDR=YES\";'>")
            .then(
                flow.into(
                    "T",
                    flow.part("DataConvert", rows, "id")
                        .adds("Copy of id:i4;SourceInputColumnLineageID={id}"),
                    "Copy of id>id:i4",
                    "net:cy")));
    Xlsx book = new Xlsx();
    feed.put(
        "project/inbox/a.xlsx",
        book.sheet(
                "My Sheet",
                book.text("id") + book.text("net"),
                book.number("7", "0") + book.number("1.23456", "0.00"),
                book.text("") + book.number("9", "0"))
            .bytes());
    run(0);
    assertThat(sql("select * from T")).containsExactly("7,1.2346");
    assertThat(yaml()).doesNotContain("Copy of id");
  }

  @Test
  void expressionsKeepTheirNullsAndTypes() {
    List<String> cases =
        """
        wstr 9 ~ {none} + "x" ~ null
        wstr 9 ~ {name} + "\\\\" + (DT_WSTR,2){qty} ~ a  b\\7
        i4 ~ {nil} > 1 ? 1 : 2 ~ null
        i4 ~ [ISNULL]({nil}) || {nil} > 1 ? 1 : 2 ~ 1
        i4 ~ {qty} / 2 * 2 - -{qty} % 4 ~ 9
        i4 ~ 10 - ({qty} - 2) ~ 5
        i4 ~ (DT_I4)({qty} == 7) ~ -1
        i4 ~ (DT_I4)"3.57" ~ 4
        numeric 9 2 ~ {qty} / 3.0 ~ 2.33
        r8 ~ (DT_R8){qty} / 3 ~ 2.3333333333333335
        wstr 9 ~ (DT_WSTR,2)"abc" ~ ab
        wstr 9 ~ REPLACENULL({none}, "${x}") ~ ${x}
        wstr 9 ~ TOKEN({name}, " ", 2) + TOKEN({name}, " ", 3) ~ b
        wstr 9 ~ UPPER(SUBSTRING({name}, FINDSTRING({name}, "b", 1), 9)) ~ B
        wstr 9 ~ {qty} == 7 ? NULL(DT_WSTR, 9) : "x" ~ null
        i4 ~ DATEPART("y", {seen}) * 100 + DATEPART("mi", {seen}) ~ 3215
        i4 ~ DATEPART("dw", {seen}) * 10 + DATEPART("qq", {seen}) ~ 51
        dbTimeStamp ~ DATEADD("mm", 1, {seen}) ~ 2024-03-01 10:15:00
        i4 ~ DATEDIFF("mm", (DT_DBTIMESTAMP)"2023-12-31", {seen}) ~ 2
        wstr 20 ~ @[User::Label] ~ Sales 3
        bool ~ !({qty} < 7) && {name} != "" ~ true
        """
            .lines()
            .toList();
    String[] incoming = {"none:wstr 5", "nil:i4", "name:wstr 5", "qty:i4", "seen:dbTimeStamp"};
    Rows rows =
        flow.part("DerivedColumn", flow.readWithNulls("In", incoming), incoming)
            .adds(
                IntStream.range(0, cases.size())
                    .mapToObj(
                        index ->
                            "c"
                                + index
                                + ":"
                                + cases.get(index).replaceFirst(" ~ (.*) ~ .*", ";Expression=$1"))
                    .toArray(String[]::new));
    trial(
        new Dtsx()
            .csv("In", "C:\\in\\a.csv", incoming)
            .variable("N", 3, "3", "")
            .variable("Label", 8, "stale", "\"Sales \" + (DT_WSTR,5)@[User::N]")
            .then(
                flow.into(
                    "T",
                    rows,
                    IntStream.range(0, cases.size())
                        .mapToObj(
                            index -> "c" + index + ":" + cases.get(index).replaceFirst(" ~.*", ""))
                        .toArray(String[]::new))));
    arrives("a.csv", "none,nil,name,qty,seen\r\n,,a  b,7,2/1/2024 10:15\r\n");
    run(0);
    assertThat(sql("select * from T").get(0).split(",", -1))
        .containsExactlyElementsOf(
            cases.stream().map(line -> line.replaceFirst(".* ~ (null$)?", "")).toList());
  }

  @Test
  void expressionsOfOneComponentSeeTheIncomingRow() {
    Rows rows =
        flow.part(
                "DerivedColumn",
                ordersWithNulls(),
                "id;Expression={qty} + 1",
                "qty;Expression={id} * 10")
            .adds("old:i4;Expression={id}");
    trial(
        orders()
            .then(
                flow.into(
                    "T",
                    flow.part("CharacterMap", rows, "name")
                        .adds("loud:wstr 20;MapFlags=512;InputColumnLineageId={name}"),
                    "id:i4",
                    "qty:i4",
                    "old:i4",
                    "loud:wstr 20")));
    arrives("orders.csv", "id,name,qty\r\n1,a,5\r\n");
    run(0);
    assertThat(sql("select * from T")).containsExactly("6,10,1,A");
  }

  @Test
  void aSplitTakesTheFirstCaseAndRefusesANullCondition() {
    Part split = flow.part("ConditionalSplit", ordersWithNulls(), "qty");
    Rows some = split.adds("", List.of("Expression={qty} > 1", "EvaluationOrder=1"));
    flow.into(
        "Many", split.adds("", List.of("Expression={qty} > 5", "EvaluationOrder=0")), "id:i4");
    flow.into("Few", some, "id:i4");
    flow.part("FlatFileDestination", "Out", "Overwrite=true")
        .input(split.adds("", List.of("IsDefaultOut=true")), "", "name>Who", "id>No");
    trial(orders().csv("Out", "C:\\out\\rest.txt", "No", "Blank", "Who").then(flow.task()));
    arrives("orders.csv", "id,name,qty\r\n1,a,9\r\n2,b,\r\n");
    assertThat(run(1).all()).contains("lacks a value");
    arrives("orders.csv", "id,name,qty\r\n1,a,9\r\n2,b,3\r\n3,c,1\r\n");
    run(0);
    assertThat(sql("select m.id, f.id from Many m, Few f")).containsExactly("1,2");
    assertThat(feed.text("project/out/rest.txt")).isEqualTo("No,Blank,Who\r\n3,,c\r\n");
    assertThat(yaml()).contains("when: otherwise");
  }

  private Part lookup(Rows rows, String behaviour) {
    return flow.part(
            "Lookup",
            "Db",
            "SqlCommand=select * from (select * from [dbo].[People]) as refTable",
            behaviour,
            "ReferenceMetadataXml=<referenceColumn name=\"name\" dataType=\"DT_WSTR\" length=\"20\""
                + " precision=\"0\" scale=\"0\"/><referenceColumn name=\"qty\" dataType=\"DT_I4\""
                + " length=\"0\" precision=\"0\" scale=\"0\"/>")
        .input(rows, "", "name;JoinToReferenceColumn=name");
  }

  @Test
  void aLookupHeedsCaseTakesTheFirstAndItsWaysRejoin() {
    Part lookup = lookup(ordersWithNulls(), "NoMatchBehavior=1");
    Rows found = lookup.adds("code:i4;CopyFromReferenceColumn=qty");
    Rows missing = flow.part("DerivedColumn", lookup.adds()).adds("code:i4;Expression=-1");
    String[] columns = {"id;OutputColumnLineageID=@id", "code;OutputColumnLineageID=@code"};
    trial(
        orders()
            .then(
                flow.into(
                    "T",
                    flow.part("UnionAll", found, columns)
                        .input(missing, "", columns)
                        .gives("id:i4", "code:i4"),
                    "id:i4",
                    "code:i4")));
    run(0);
    sql("insert into People values ('a', 10), ('a', 11), ('c', null)");
    arrives("orders.csv", "id,name,qty\r\n1,a,\r\n2,A,\r\n3,c,\r\n");
    run(0);
    assertThat(sql("select * from T")).containsExactly("1,10", "2,-1", "3,");
    assertThat(yaml()).containsOnlyOnce("- table:");
  }

  @Test
  void anEmptyKeyIsNoMatch() {
    trial(
        orders()
            .then(
                flow.into(
                    "T",
                    lookup(flow.read("In", "id:i4", "name:wstr 20"), "NoMatchBehavior=0")
                        .adds("code:i4;CopyFromReferenceColumn=qty"),
                    "id:i4",
                    "code:i4")));
    arrives("orders.csv", "id,name,qty\r\n1,,\r\n");
    run(1);
  }

  @Test
  void aLookupWithAnUpdateAndAnInsertIsAnUpsert() {
    Part lookup = lookup(ordersWithNulls(), "NoMatchBehavior=1");
    flow.part(
            "OLEDBCommand", "Db", "SqlCommand=UPDATE [dbo].[People] SET [qty] = ? WHERE [name] = ?")
        .input(lookup.adds(), "", "qty>Param_0:i4", "name>Param_1:wstr 20");
    trial(orders().then(flow.into("People", lookup.adds(), "name:wstr 20", "qty:i4")));
    arrives("orders.csv", "id,name,qty\r\n1,a,1\r\n");
    run(0);
    arrives("orders.csv", "id,name,qty\r\n1,a,2\r\n2,b,3\r\n");
    run(0);
    assertThat(sql("select * from People order by 1")).containsExactly("a,2", "b,3");
    assertThat(yaml()).contains("mode: upsert").doesNotContain("lookup");
  }

  @Test
  void aSlowlyChangingDimensionKeepsAHistory() {
    Part dimension =
        flow.part(
                "SCD",
                "Db",
                "SqlCommand=SELECT [id], [name] FROM [dbo].[Dim]",
                "CurrentRowWhere=[Since] IS NOT NULL AND [Until] IS NULL")
            .input(ordersWithNulls(), "", "id;ColumnType=1", "name;ColumnType=3");
    List<Rows> outputs = Stream.generate(dimension::adds).limit(6).toList();
    Rows closed =
        flow.part(
                "OLEDBCommand",
                "Db",
                "SqlCommand=UPDATE [dbo].[Dim] SET [Until] = ? WHERE [id] = ? AND [Until] IS NULL")
            .input(outputs.get(4), "")
            .adds();
    String[] columns = {"id;OutputColumnLineageID=@id", "name;OutputColumnLineageID=@name"};
    Rows all =
        flow.part("UnionAll", outputs.get(1), columns)
            .input(closed, "", columns)
            .gives("id:i4", "name:wstr 20");
    Rows dated =
        flow.part("DerivedColumn", all)
            .adds(
                "Since:dbTimeStamp;Expression=(DT_DBTIMESTAMP)(@[System::StartTime])",
                "Until:dbTimeStamp;Expression=NULL(DT_DBTIMESTAMP)");
    trial(
        orders()
            .then(
                flow.into(
                    "Dim",
                    dated,
                    "id:i4",
                    "name:wstr 20",
                    "Since:dbTimeStamp",
                    "Until:dbTimeStamp")));
    arrives("orders.csv", "id,name,qty\r\n1,a,1\r\n2,b,1\r\n");
    run(0);
    arrives("orders.csv", "id,name,qty\r\n1,z,1\r\n2,b,22\r\n");
    run(0);
    assertThat(sql("select id, name, Until is null from Dim order by 1, 2"))
        .containsExactly("1,a,false", "1,z,true", "2,b,true");
    assertThat(yaml()).doesNotContain("derive");
  }

  @Test
  void unpivotAggregateAndSortGoIntoAFile() {
    String[] incoming = {"item:wstr 9", "jan:i4", "feb:i4", "note:wstr 9"};
    Rows rows =
        flow.part(
                "UnPivot",
                flow.readWithNulls("In", incoming),
                "item;DestinationColumn=@item",
                "jan;DestinationColumn=@sold;PivotKeyValue=1",
                "feb;DestinationColumn=@sold;PivotKeyValue=2")
            .gives("month:i4;PivotKey=true", "sold:i4", "item:wstr 9");
    rows =
        flow.part("Aggregate", rows, "month", "sold")
            .gives(
                "month:i4;AggregationType=0;AggregationColumnId={month}",
                "rows:ui8;AggregationType=2",
                "sold:i8;AggregationType=4;AggregationColumnId={sold}",
                "mean:r8;AggregationType=5;AggregationColumnId={sold}");
    rows =
        flow.part("Sort", rows, "month;NewSortKeyPosition=-1", "rows", "sold", "mean")
            .gives(
                "month:i4;SortColumnId={month}",
                "rows:ui8;SortColumnId={rows}",
                "sold:i8;SortColumnId={sold}",
                "mean:r8;SortColumnId={mean}");
    flow.part("FlatFileDestination", "Out", "Overwrite=true")
        .input(rows, "", "month", "rows", "sold", "mean");
    trial(
        new Dtsx()
            .csv("In", "C:\\in\\a.csv", incoming)
            .csv("Out", "C:\\out\\sums.csv", "month", "rows", "sold", "mean")
            .then(flow.task()));
    arrives("a.csv", "item,jan,feb,note\r\na,1,,x\r\nb,2,5,y\r\nc,1,,z\r\n");
    run(0);
    assertThat(feed.text("project/out/sums.csv"))
        .isEqualTo("month,rows,sold,mean\r\n2,1,5,5\r\n1,3,4,1.3333333333333333\r\n");
  }

  @Test
  void anInnerJoinGivesARowForEachMatch() {
    Rows left = flow.readWithNulls("In", "id:i4 sortKeyPosition='1'", "name:wstr 20");
    Rows right =
        flow.query(
            "select 1 k, 'x' v union all select 1, 'y'", "k:i4 sortKeyPosition='1'", "v:wstr 1");
    trial(
        orders()
            .then(
                flow.into(
                    "T",
                    flow.part("MergeJoin", "", "JoinType=2", "NumKeyColumns=1")
                        .input(left, "", "id", "name")
                        .input(right, "", "k", "v")
                        .gives("name:wstr 20;InputColumnID=~0.name", "v:wstr 1;InputColumnID=~1.v"),
                    "name:wstr 20",
                    "v:wstr 1")));
    arrives("orders.csv", "id,name,qty\r\n1,a,\r\n2,b,\r\n");
    run(0);
    assertThat(sql("select * from T")).containsExactly("a,x", "a,y");
  }

  @Test
  void redirectedRowsAreRejectsThoughTheTableIsEmptied() {
    Part conversion = flow.part("DataConvert", flow.read("In", "id:wstr 9"), "id");
    flow.into(
        "T",
        conversion.adds("n:i4 errorRowDisposition='RedirectRow';SourceInputColumnLineageID={id}"),
        "n:i4");
    flow.part("FlatFileDestination", "Bad", "Overwrite=true")
        .input(conversion.adds("isErrorOut='true'", List.of()), "");
    trial(
        orders()
            .csv("Bad", "C:\\out\\bad.txt", "id")
            .then(Dtsx.sql("Empty", "truncate table T"), flow.task()));
    for (String rows : List.of("1,,\r\nx,,\r\n", "22,,\r\n", "1,,\r\n333,,\r\n", "22,,\r\n")) {
      arrives("orders.csv", "id,name,qty\r\n" + rows);
      run(0);
    }
    assertThat(sql("select * from T")).containsExactly("22");
    assertThat(feed.text("project/out/bad.csv")).contains(",x,");
  }

  @Test
  void aScriptNamesItsColumnsAndKeepsThePipelineFromRunning() {
    Rows rows = flow.part("ScriptComponentHost", ordersWithNulls(), "name").adds("hash:wstr 64");
    assertThat(
            left(
                orders()
                    .then(
                        Dtsx.sql("Empty", "truncate table T"),
                        flow.into("T", rows, "id:i4", "hash:wstr 64"))))
        .contains("it reads name and adds hash", "docs/plugins.md");
    arrives("orders.csv", "id,name,qty\r\n1,a,\r\n");
    assertThat(run(2).all()).contains("to do before it can run");
    assertThat(yaml()).contains("# To do: ScriptComponentHost", "mode: replace");
  }
}
