package io.flatbed.dist;

import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.dist.support.Dtsx;
import io.flatbed.dist.support.DtsxFlow;
import io.flatbed.dist.support.DtsxFlow.Rows;
import io.flatbed.dist.support.ImportTest;
import io.flatbed.dist.support.Product;
import io.flatbed.testkit.Xlsx;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A package is untrusted input, in any of its formats. */
class ImportPackagesIT extends ImportTest {
  private static final String OF_2005 =
      """
      <DTS:Executable xmlns:DTS="www.microsoft.com/SqlServer/Dts" DTS:ExecutableType="MSDTS.Package.1">
      <DTS:Property DTS:Name="PackageFormatVersion">2</DTS:Property>
      <DTS:ConnectionManager><DTS:Property DTS:Name="DTSID">{F1}</DTS:Property><DTS:Property DTS:Name="CreationName">FLATFILE</DTS:Property>
      <DTS:ObjectData><DTS:ConnectionManager><DTS:Property DTS:Name="Format">RaggedRight</DTS:Property>
      <DTS:Property DTS:Name="ColumnNamesInFirstDataRow">-1</DTS:Property><DTS:Property DTS:Name="ConnectionString">E:\\a.txt</DTS:Property>
      <DTS:FlatFileColumn><DTS:Property DTS:Name="ObjectName">id</DTS:Property><DTS:Property DTS:Name="ColumnWidth">3</DTS:Property></DTS:FlatFileColumn>
      <DTS:FlatFileColumn><DTS:Property DTS:Name="ObjectName">name</DTS:Property><DTS:Property DTS:Name="MaximumWidth">9</DTS:Property></DTS:FlatFileColumn>
      </DTS:ConnectionManager></DTS:ObjectData></DTS:ConnectionManager>
      <DTS:ConnectionManager><DTS:Property DTS:Name="DTSID">{D1}</DTS:Property><DTS:Property DTS:Name="CreationName">OLEDB</DTS:Property>
      <DTS:ObjectData><DTS:ConnectionManager><DTS:Property DTS:Name="ConnectionString">Data Source=.;Provider=SQLNCLI.1;</DTS:Property></DTS:ConnectionManager></DTS:ObjectData></DTS:ConnectionManager>
      <DTS:Executable DTS:ExecutableType="DTS.Pipeline.1"><DTS:Property DTS:Name="DTSID">{A}</DTS:Property><DTS:ObjectData><pipeline><components>
      <component id="1" name="Quelle" componentClassID="{90C7770B}" contactInfo="Flatfilequelle;Microsoft"><properties><property name="RetainNulls">false</property></properties>
      <connections><connection connectionManagerID="{F1}"/></connections><outputs><output id="2" synchronousInputId="0"><outputColumns>
      <outputColumn id="3" lineageId="3" name="id" dataType="i4"/><outputColumn id="4" lineageId="4" name="name" dataType="str" length="9"/></outputColumns></output></outputs></component>
      <component id="5" name="Derive" componentClassID="{9CF90BF0}" contactInfo="Derived Column;Microsoft"><inputs><input id="6"><inputColumns><inputColumn id="7" lineageId="3"/>
      <inputColumn id="8" lineageId="4" usageType="readWrite"><properties><property name="Expression">[UPPER](#4) + (DT_STR,3,1252)#3</property></properties></inputColumn>
      </inputColumns></input></inputs><outputs><output id="9" synchronousInputId="6"/></outputs></component>
      <component id="10" name="Table" componentClassID="{E2568105}" contactInfo="OLE DB Destination;Microsoft"><properties><property name="OpenRowset">[T]</property></properties>
      <connections><connection connectionManagerID="{d1}"/></connections><inputs><input id="11"><inputColumns><inputColumn id="12" lineageId="4" externalMetadataColumnId="13"/></inputColumns>
      <externalMetadataColumns><externalMetadataColumn id="13" name="code" dataType="str" length="9"/></externalMetadataColumns></input></inputs></component>
      </components><paths><path startId="2" endId="6"/><path startId="9" endId="11"/></paths></pipeline></DTS:ObjectData></DTS:Executable>
      <DTS:Executable DTS:ExecutableType="Microsoft.SqlServer.Dts.Tasks.ExecuteSQLTask.ExecuteSQLTask, Version=9.0"><DTS:Property DTS:Name="DTSID">{B}</DTS:Property>
      <DTS:ObjectData><SqlTaskData Connection="{D1}" SqlStatementSource="IF OBJECT_ID('T') IS NOT NULL DROP TABLE T&#xA;GO&#xA;CREATE TABLE T (code varchar(9))"/></DTS:ObjectData></DTS:Executable>
      <DTS:PrecedenceConstraint><DTS:Executable IDREF="{b}" DTS:IsFrom="-1"/><DTS:Executable IDREF="{A}" DTS:IsFrom="0"/></DTS:PrecedenceConstraint>
      </DTS:Executable>
      """;

  @Test
  void theFormatOf2005IsRead() {
    feed.put("ssis/Sales.dtsx", OF_2005);
    importing("--trial").exits(0);
    arrives("a.txt", "id name\r\n007ab\r\n");
    run(0);
    assertThat(sql("select * from T")).containsExactly("AB7");
    assertThat(yaml()).contains("mode: replace");
    assertThat(importing("--trial").exits(2).err()).contains("exists");
  }

  @Test
  void anArchiveBringsItsProjectsConnectionsAndParameters() throws IOException {
    DtsxFlow flow = new DtsxFlow("Load");
    Rows rows =
        flow.part("DerivedColumn", flow.read("In", "id:i4"))
            .adds("site:wstr 9;Expression=@[$Project::Site]");
    feed.put(
        "ssis/bin/Sales.ispac",
        Xlsx.zip(
            Map.of(
                "My%20Sales.dtsx",
                    new Dtsx().then(flow.into("T", rows, "id:i4", "site:wstr 9")).text(),
                "In.conmgr",
                    new Dtsx()
                        .csv("In", "@[$Project::Site] + \".csv\"", "id")
                        .text()
                        .replaceFirst(
                            "(?s).*(<DTS:ConnectionManager"
                                + " )(DTS:ObjectName='In'.*)</DTS:ConnectionManagers>.*",
                            "$1xmlns:DTS='d' $2"),
                "Project.params",
                    "<Parameters><Parameter Name='Site'><Properties><Property"
                        + " Name='Value'>oslo</Property></Properties></Parameter></Parameters>")));
    assertThat(importing("--trial", "--json").exits(0).out())
        .contains("\"package\":\"My Sales\"", "\"left\":[]");
    arrives("oslo.csv", "id\r\n1\r\n");
    Product.run("run", project().toString(), "--var", "Site=bergen").exits(0);
    assertThat(sql("select * from T")).containsExactly("1,bergen");
  }

  @Test
  void whatIsNoPlainPackageIsRefusedAndTheRestGoOn() {
    Path secret = feed.put("secret.txt", "hunter2");
    feed.put("ssis/a.dtsx", "<EncryptedData xmlns='http://www.w3.org/2001/04/xmlenc#'/>");
    feed.put("ssis/b.dtsx", "<Executable Encrypted='1'>AAAA</Executable>");
    feed.put(
        "ssis/c.dtsx",
        "<!DOCTYPE x [<!ENTITY e SYSTEM '"
            + secret.toUri()
            + "'>]><Executable ObjectName='x'>&e;</Executable>");
    feed.put("ssis/d.dtsx", "<a>".repeat(100_000));
    feed.put("ssis/e.ispac", "no zip");
    feed.put("ssis/f.dtsx", OF_2005);
    List<String> lines = importing("--json").exits(1).out().lines().toList();
    assertThat(lines.subList(0, 5)).allMatch(line -> line.contains("\"result\":\"refused\""));
    assertThat(lines.subList(0, 2)).allMatch(line -> line.contains("DontSaveSensitive"));
    assertThat(lines.get(5)).contains("\"result\":\"complete\"");
    assertThat(feed.text("project/REPORT.md"))
        .contains("6 packages: 1 complete, 0 partial, 5 refused")
        .doesNotContain("hunter2");
  }

  @Test
  void aPackagesTextStaysText() {
    DtsxFlow flow = new DtsxFlow("<b>|../x");
    trial(
        new Dtsx()
            .csv("In", "C:\\in\\a.csv", "id")
            .then(
                flow.into("T", flow.read("In", "id:i4"), "id:i4").replace("<b>", "&lt;b>"),
                Dtsx.sql("Note", "update T set id = length('${env:HOME}')")));
    arrives("a.csv", "id\r\n1\r\n");
    run(0);
    assertThat(sql("select * from T")).containsExactly("11");
    assertThat(feed.text("project/REPORT.md")).contains("\\<b\\>\\|../x");
  }

  @Test
  void aPasswordInSqlOrAVariableIsNotCopied() {
    String line =
        left(
            new Dtsx()
                .variable("FtpPassword", 8, "hunter2", "")
                .then(
                    Dtsx.sql("Login", "create login x with password = 'hunter2'"),
                    Dtsx.sql("Use", "exec fetch ?", "FtpPassword")));
    assertThat(line + feed.text("project/REPORT.md") + feed.text("project/feeds/Sales_Login.yaml"))
        .contains("seems to hold a password")
        .doesNotContain("hunter2");
    assertThat(feed.text("project/feeds/Sales_Use.yaml")).contains("${env:FTPPASSWORD}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "exec xp_cmdshell 'bcp t in a -P hunter2'",
        "exec sp_addlinkedsrvlogin 's', 'false', null, 'sa', 'hunter2'",
        "exec p 'User ID = sa; Password = hunter2'"
      })
  void sqlThatMayHoldAPasswordIsNotCopied(String sql) {
    assertThat(left(new Dtsx().then(Dtsx.sql("Run", sql))) + yaml()).doesNotContain("hunter2");
  }

  @Test
  void variablesThatFeedOnThemselvesAreLeftToDo() {
    Dtsx dtsx = new Dtsx().variable("v0", 8, "x", "");
    IntStream.range(1, 19)
        .forEach(
            level ->
                dtsx.variable("v" + level, 8, "", ("@v" + (level - 1) + " + ").repeat(9) + "\"\""));
    assertThat(
            left(
                dtsx.variable("self", 8, "", "@self")
                    .then(Dtsx.sql("A", "exec p ?", "self"), Dtsx.sql("B", "exec p ?", "v18"))))
        .contains("defined by itself", "too often");
  }

  @Test
  void noDamageToAPackageCrashesTheImport() {
    Random random = new Random(21);
    List<MatchResult> values =
        Pattern.compile("(?<==\")[^\"]*(?=\")|(?<=>)[^<\n]+").matcher(OF_2005).results().toList();
    for (int copy = 0; copy < 400; copy++) {
      MatchResult damaged = values.get(random.nextInt(values.size()));
      feed.put(
          "ssis/" + copy + ".dtsx",
          OF_2005.substring(0, damaged.start())
              + (random.nextBoolean() ? "" : values.get(random.nextInt(values.size())).group())
              + OF_2005.substring(damaged.end()));
    }
    assertThat(importing("--trial", "--json").exits(1).out()).hasLineCount(400);
  }
}
