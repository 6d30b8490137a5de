package io.flatbed.dist;

import static io.flatbed.dist.support.Dtsx.loop;
import static io.flatbed.dist.support.Dtsx.task;
import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.dist.support.Dtsx;
import io.flatbed.dist.support.DtsxFlow;
import io.flatbed.dist.support.DtsxFlow.Rows;
import io.flatbed.dist.support.ImportTest;
import io.flatbed.dist.support.Product;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * An imported control flow keeps its order, and neither loses nor doubles rows when it runs again.
 */
class ImportControlIT extends ImportTest {
  private static final String MOVE =
      task(
          "Move",
          "FileSystemTask",
          "<FileSystemData TaskOperationType='MoveFile' TaskSourcePath='User::File'"
              + " TaskIsSourceVariable='True'/>");

  private final Dtsx dtsx =
      new Dtsx().variable("File", 8, "C:\\in\\last.csv", "").csv("In", "@[User::File]", "id");

  private static String load(String name, String connection, String table) {
    DtsxFlow flow = new DtsxFlow(name);
    return flow.into(table, flow.read(connection, "id:i4"), "id:i4");
  }

  private static String mail(String name) {
    return task(
        name,
        "SendMailTask",
        "<SendMailTaskData SMTPServer='Smtp' From='a@example.com' To='b@example.com; c@example.com'"
            + " Subject='Done' MessageSource='Hello'/>");
  }

  @Test
  void aTableIsEmptiedOnceForALoopAndNotWhenNothingComes() {
    DtsxFlow flow = new DtsxFlow("Load");
    Rows rows =
        flow.part("DerivedColumn", flow.read("In", "id:i4"))
            .adds("file:wstr 255;Expression=(DT_WSTR,255)@[User::File]");
    trial(
        dtsx.then(
            Dtsx.sql("Empty", "USE Sales\nGO\nTRUNCATE TABLE [dbo].[T];"),
            loop("Each", "*.*", flow.into("T", rows, "id:i4", "file:wstr 255"))));
    arrives("a.csv", "id\r\n1\r\n");
    arrives("b.csv", "id\r\n2\r\n");
    run(0);
    run(0);
    arrives("c", "id\r\n3\r\n");
    run(0);
    assertThat(sql("select * from T order by 1"))
        .containsExactly("1,C:\\in\\a.csv", "2,C:\\in\\b.csv", "3,C:\\in\\c");
  }

  @Test
  void flowsIntoOneEmptiedTableAreOneDelivery() {
    trial(
        dtsx.csv("A", "C:\\in\\a.csv", "id")
            .csv("B", "C:\\in\\b.csv", "id")
            .then(
                Dtsx.sql("Empty", "delete from T"),
                load("First", "A", "T"),
                load("Second", "B", "T")));
    arrives("a.csv", "id\r\n1\r\n");
    run(1);
    arrives("b.csv", "id\r\n2\r\n");
    run(0);
    arrives("a.csv", "id\r\n33\r\n");
    run(0);
    assertThat(sql("select * from T order by 1")).containsExactly("2", "33");
  }

  @Test
  void workInALoopIsDoneForEachFile() {
    trial(
        dtsx.variable("Seen", 3, "0", "")
            .variable(
                "Day",
                8,
                "",
                "SUBSTRING(@[User::File], FINDSTRING(@[User::File], \"_\", 1) + 1, 2)")
            .then(
                loop(
                    "Each",
                    "s_*.csv",
                    Dtsx.sql("Keep", "insert into Log select 'had ' || count(*) from T"),
                    Dtsx.sql("Empty", "truncate table T"),
                    load("Load", "In", "T"),
                    Dtsx.sql("Note", "insert into Log select ? || ':' || sum(id) from T", "Day"),
                    MOVE)));
    sql("create table Log (line varchar)");
    arrives("s_01.csv", "id\r\n1\r\n2\r\n");
    arrives("s_02.csv", "id\r\n5\r\n");
    run(0);
    assertThat(sql("select * from Log")).containsExactly("had 0", "01:3", "had 2", "02:5");
    assertThat(feed.listing("project/archive")).containsExactly("s_01.csv", "s_02.csv");
  }

  @Test
  void aConstraintOverAQueryIsACondition() {
    trial(
        dtsx.csv("A", "C:\\in\\a.csv", "id")
            .variable("Open", 3, "9", "")
            .then(Dtsx.sql("Ask", "select count(*) from Gate", "=Open"))
            .after(
                "Ask",
                "DTS:EvalOp='3' DTS:Expression='@[User::Open] > 0'",
                load("Load", "A", "T")));
    sql("create table Gate (n int)");
    arrives("a.csv", "id\r\n1\r\n");
    assertThat(run(0).all()).doesNotContain("loaded");
    sql("insert into Gate values (1)");
    assertThat(run(0).all()).contains("loaded");
  }

  @Test
  void stagedRowsArePassedOnOnce() {
    DtsxFlow pass = new DtsxFlow("Pass");
    trial(
        dtsx.then(
            Dtsx.sql("Empty", "truncate table T"),
            loop("Each", "*.csv", load("Load", "In", "T"), MOVE),
            task("Off", "Microsoft.ScriptTask", "DTS:Disabled='True'", ""),
            pass.into("Final", pass.query("select id from T", "id:i4"), "id:i4")));
    arrives("a.csv", "id\r\n1\r\n");
    run(0);
    assertThat(run(0).all()).contains("has run since its needs last loaded");
    arrives("b.csv", "id\r\n2\r\n");
    run(0);
    assertThat(sql("select * from Final")).containsExactly("1", "2");
  }

  @Test
  void theTimeInAnOutputsNameIsOnePattern() {
    String part = " + RIGHT(\"0\" + (DT_WSTR,2)DATEPART(\"%s\", GETDATE()), 2)";
    DtsxFlow flow = new DtsxFlow("Export");
    flow.part("FlatFileDestination", "Out", "Overwrite=true")
        .input(flow.query("select 1 id", "id:i4"), "", "id");
    trial(
        dtsx.variable(
                "Out",
                8,
                "",
                "\"C:\\\\out\\\\a_\" + (DT_WSTR,4)YEAR(GETDATE())"
                    + part.formatted("mm")
                    + " + \"_\""
                    + part.formatted("hh")
                    + part.formatted("n")
                    + " + \".csv\"")
            .csv("Out", "@[User::Out]", "id")
            .then(flow.task()));
    assertThat(yaml()).contains("../out/a_${time:yyyyMM_HHmm}.csv");
  }

  @Test
  void sqlBeforeSeveralLoadsRunsOnlyWithThem() {
    trial(
        dtsx.csv("A", "C:\\in\\a.csv", "id")
            .csv("B", "C:\\in\\b.csv", "id")
            .then(Dtsx.sql("Mark", "update T set id = 0"), load("First", "A", "T"))
            .after("Mark", "", load("Second", "B", "T")));
    arrives("a.csv", "id\r\n1\r\n");
    arrives("b.csv", "id\r\n2\r\n");
    run(0);
    run(0);
    assertThat(sql("select * from T order by 1")).containsExactly("1", "2");
  }

  @Test
  void aSumForEachFileIsNotMadeOneOfAll() {
    DtsxFlow flow = new DtsxFlow("Load");
    Rows sums =
        flow.part("Aggregate", flow.read("In", "id:i4"), "id")
            .gives("n:i8;AggregationType=4;AggregationColumnId={id}");
    assertThat(
            left(
                dtsx.then(
                    Dtsx.sql("Empty", "truncate table T"),
                    loop("Each", "*.csv", flow.into("T", sums, "n:i8")))))
        .contains("some of its work is for each file");
  }

  @Test
  void aCounterIsNoConstant() {
    DtsxFlow flow = new DtsxFlow("Load");
    Rows rows =
        flow.part("DerivedColumn", flow.read("In", "id:i4")).adds("n:i4;Expression=@[User::n]");
    assertThat(
            left(
                dtsx.variable("n", 3, "0", "")
                    .then(
                        task(
                            "Start",
                            "ExpressionTask",
                            "<ExpressionTask Expression='@[User::n] = 0'/>"),
                        loop(
                            "Each",
                            "*.csv",
                            task(
                                "Count",
                                "ExpressionTask",
                                "<ExpressionTask Expression='@[User::n] = @[User::n] + 1'/>"),
                            flow.into("T", rows, "n:i4")))))
        .contains("User::n");
  }

  @Test
  void anEmptyingThatCannotJoinItsLoadIsLeftToDo() {
    assertThat(
            left(
                dtsx.csv("A", "C:\\in\\a.csv", "id")
                    .then(
                        Dtsx.sql("Empty", "begin tran; delete from T where id > 0; commit"),
                        load("Load", "A", "T"))))
        .contains("it may empty dbo.T");
  }

  @Test
  void mailAndProgramsBecomeNotifiersWithNoPassword() throws IOException {
    feed.put(
        "ssis/Sales.dtsx",
        dtsx.connection("Smtp", "SMTP", "", "DTS:ConnectionString='SmtpServer=mail.example.com;'>")
            .csv("A", "C:\\in\\a.csv", "id")
            .then(
                load("Load", "A", "T"),
                mail("Tell"),
                task(
                    "Refresh",
                    "ExecuteProcess",
                    "<ExecuteProcessData Executable='sqlcmd.exe' Arguments='-U etl -P hunter2 -Q"
                        + " \"exec refresh\"'/>"))
            .after("Load", "DTS:Value='1'", mail("Alarm"))
            .text());
    importing().exits(0);
    assertThat(yaml())
        .contains(
            "connection: Db",
            "when: [loaded, partial]",
            "when: [rejected, failed]",
            "to: [b@example.com, c@example.com]",
            "${env:REFRESH_PASSWORD}",
            "exec refresh");
    assertThat(feed.text("project/connections.yaml"))
        .contains(
            "jdbc:sqlserver://db.example.com;instanceName=ETL;databaseName=Sales",
            "${env:DB_PASSWORD}");
    try (Stream<Path> files = Files.walk(project())) {
      assertThat(files.filter(Files::isRegularFile))
          .allSatisfy(file -> assertThat(file).content().doesNotContain("hunter2"));
    }
    feed.put("local.yaml", "Db: {}");
    assertThat(
            Product.run(
                    Map.of("REFRESH_PASSWORD", "x"),
                    List.of(
                        "check",
                        project().toString(),
                        "--connections",
                        feed.folder.resolve("local.yaml").toString()))
                .exitCode())
        .isNotEqualTo(2);
  }

  @Test
  void aMasterPackageGivesTheOrderAndAWideMaskLeavesOthersTheirFiles() {
    feed.put("ssis/Wide.dtsx", dtsx.then(loop("Each", "*.csv", load("Load", "In", "W"))).text());
    feed.put(
        "ssis/One.dtsx",
        new Dtsx().csv("A", "D:\\other\\a.csv", "id").then(load("Load", "A", "T")).text());
    feed.put("ssis/obj/One.dtsx", "a copy");
    trial(
        new Dtsx()
            .then(
                Stream.of("Wide", "One")
                    .map(
                        name ->
                            task(
                                "Run " + name,
                                "ExecutePackageTask",
                                "<ExecutePackageTask><PackageName>"
                                    + name
                                    + ".dtsx</PackageName></ExecutePackageTask>"))
                    .toArray(String[]::new)));
    assertThat(feed.text("project/feeds/One.yaml")).contains("needs: [Wide]");
    arrives("a.csv", "id\r\n1\r\n");
    arrives("b.csv", "id\r\n2\r\n");
    run(0);
    assertThat(sql("select T.id, W.id from T, W")).containsExactly("1,2");
    assertThat(feed.text("project/REPORT.md")).contains("3 packages: 3 complete");
  }
}
