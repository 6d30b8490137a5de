package io.flatbed.dist;

import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.dist.support.Feed;
import io.flatbed.dist.support.Product;
import io.flatbed.testkit.Delivered;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs copies of the examples as they are shipped. */
class ExamplesIT {
  @TempDir Path folder;

  private String example(String name) throws IOException {
    PathUtils.copyDirectory(Product.HOME.resolve("examples").resolve(name), folder);
    return folder.resolve("pipeline.yaml").toString();
  }

  private static List<String> sql(String pipeline, String query) {
    return Product.run("sql", pipeline, query).exits(0).out().lines().skip(1).toList();
  }

  @Test
  void varyingColumnsLoadsFiveLayoutsIntoOneTableOnce() throws IOException {
    String pipeline = example("varying-columns");
    assertThat(Product.run("run", pipeline).exits(0).out()).contains("5 deliveries: 5 loaded");
    assertThat(Product.run("run", pipeline).exits(0).err()).contains("No new files");
    assertThat(sql(pipeline, "select count(*), count(birth_date) from participants"))
        .containsExactly("10,8");
    assertThat(
            sql(
                pipeline,
                "select * from participants where customer_num in (1003, 1007, 1009) order by 1"))
        .containsExactly(
            "1003,Sample,Cedar,3 Example Road,02203,1988-07-04,false,false",
            "1007,Sample,Ginkgo,7 Example Road,04407,1980-02-29,true,false",
            "1009,Sample,\"Juniper, Jr.\",\"9 Example Road, Unit 4\",05509,1969-07-20,true,false");
  }

  @Test
  void rawStagingKeepsEveryRecordAsItCame() throws IOException {
    String pipeline = example("varying-columns").replace("pipeline.yaml", "raw-staging.yaml");
    assertThat(Product.run("run", pipeline).exits(0).out()).contains("5 deliveries: 5 loaded");
    assertThat(
            sql(
                pipeline,
                "select (select count(*) from participants_raw) as raw, count(*) from"
                    + " participants_current"))
        .containsExactly("15,10");
  }

  @Test
  void checklistImportFillsFourTablesOrNone() throws IOException {
    String pipeline = example("checklist-import");
    assertThat(
            Product.run("run", pipeline, folder.resolve("bad-checklists.csv").toString())
                .exits(1)
                .out())
        .contains("2 of 3 records bad", "rejects/BadData_");
    assertThat(
            sql(
                pipeline,
                "select outcome, (select count(*) from master_checklist) as n from import_log"))
        .containsExactly("rejected,0");

    Product.run("run", pipeline).exits(0);
    assertThat(folder.resolve("archive")).isDirectoryContaining("glob:**/new-checklists_*.csv");
    assertThat(
            sql(
                pipeline,
                "select s.title, f.label from source_document d join checklist_section s on s.id ="
                    + " d.section_id left join checklist_field f on f.id = d.field_id order by 1"))
        .containsExactly("Billing,", "Eligibility,Date of birth", "Forms,Form is signed");

    String categories = "select title, error_category_id from checklist_section order by 1";
    assertThat(sql(pipeline, categories))
        .containsExactly("Billing,1", "Eligibility,2", "Forms,", "Sign-off,");
    Product.run("run", folder.resolve("set-categories.yaml").toString()).exits(0);
    assertThat(sql(pipeline, categories))
        .containsExactly("Billing,1", "Eligibility,2", "Forms,3", "Sign-off,3");
  }

  @Test
  void salesProjectPassesItsTestsAndRuns() throws IOException {
    example("sales-project");
    for (String command : List.of("test", "check", "run", "status")) {
      Product.run(command, folder.toString(), "--env", "dev").exits(0);
    }
    assertThat(Feed.listing(folder.resolve("out"))).hasSize(1);
  }

  @Test
  void unpivotSalesGivesARowForEachGroupThatHasValues() throws IOException {
    Product.run("run", example("unpivot-sales")).exits(0);
    assertThat(Files.readAllLines(folder.resolve("out/sales-rows.csv")))
        .hasSize(11)
        .contains("2024-01-01,Hardware,1,Rep A,12000.00,4");
  }

  @Test
  void splitLargeFileGivesPartsAndRegions() throws IOException {
    Product.run("run", example("split-large-file")).exits(0);
    assertThat(Feed.listing(folder.resolve("out")))
        .containsExactly(
            "parts/orders_0001.csv",
            "parts/orders_0002.csv",
            "parts/orders_0003.csv",
            "regions/orders_East%2FWest.csv",
            "regions/orders_North.csv",
            "regions/orders_South.csv");
  }

  @Test
  void headerDetailMakesItsTableAndItsFile() throws IOException {
    String written =
        Product.run("run", example("header-detail"), "--json")
            .exits(0)
            .deliveries()
            .get(0)
            .texts("/outputs")
            .get(0);
    assertThat(Files.readAllLines(Path.of(written)))
        .containsSequence(
            "H,LoadSales,2", "D,1,File not found", "D,3,Row 14 has no amount", "T,2.35")
        .endsWith("Z,5,73.80");
  }

  @Test
  void bankFileLoadsOnlyIfEveryTotalMatches() throws IOException {
    String pipeline = example("bank-file");
    List<String> lines = Files.readAllLines(folder.resolve("inbox/payments.ach"));
    int batch = 7;
    int file = 13;
    Map<String, List<Integer>> lastDigits =
        Map.of(
            "8.count",
            List.of(batch, 9),
            "8.hash",
            List.of(batch, 19),
            "8.debit",
            List.of(batch, 31),
            "8.credit",
            List.of(batch, 43),
            "9.batches",
            List.of(file, 6),
            "9.blocks",
            List.of(file, 12),
            "9.count",
            List.of(file, 20),
            "9.hash",
            List.of(file, 30),
            "9.debit",
            List.of(file, 42),
            "9.credit",
            List.of(file, 54));
    for (Map.Entry<String, List<Integer>> total : lastDigits.entrySet()) {
      List<String> wrong = new ArrayList<>(lines);
      char[] line = lines.get(total.getValue().get(0)).toCharArray();
      int place = total.getValue().get(1);
      line[place] = line[place] == '9' ? '8' : '9';
      wrong.set(total.getValue().get(0), new String(line));
      assertThat(
              Product.run(
                      "run",
                      pipeline,
                      Files.write(folder.resolve("wrong"), wrong).toString(),
                      "--json")
                  .exits(1)
                  .deliveries()
                  .get(0)
                  .problems())
          .containsExactly(total.getKey() + " control-total");
    }

    Product.run("run", pipeline).exits(0);

    assertThat(
            sql(
                pipeline,
                "select code, sum(amount), count(note) from payments group by code order by 1"))
        .containsExactly("credit,2230.50,1", "debit,3164.99,2");
  }

  @Test
  void supplierPricesMarksWhatIsGoneAndKeepsEachPrice() throws IOException {
    String pipeline = example("supplier-prices");
    Product.run("check", pipeline).exits(0);
    assertThat(Product.run("run", pipeline).exits(0).out()).contains("2 deliveries: 2 loaded");
    assertThat(sql(pipeline, "select sku, category, discontinued_on from items where discontinued"))
        .containsExactly("T-200,Tools,2024-02-01");
    assertThat(
            sql(
                pipeline,
                "select sku, price, valid_from, valid_to from prices where sku like 'T%' order by"
                    + " 1, 3"))
        .containsExactly(
            "T-100,12.50,2024-01-01,2024-02-01",
            "T-100,13.25,2024-02-01,",
            "T-200,18.00,2024-01-01,2024-02-01",
            "T-300,9.95,2024-01-01,");
  }

  @Test
  void partnerZipLoadsItsRelatedFilesAndSumsThem() throws IOException {
    String pipeline = example("partner-zip");
    Product.run("check", pipeline).exits(0);
    Product.run("run", pipeline).exits(0);
    assertThat(
            sql(
                pipeline,
                "select r.name, sum(amount) from orders join customers on code = customer join"
                    + " regions r on id = region_id group by r.name order by 1"))
        .containsExactly("East,1500.00", "West,220.00");
    assertThat(Files.readAllLines(folder.resolve("out/partner_2024-01-31_totals.csv")))
        .containsExactly(
            "name,orders,total",
            "Birch Trading,1,1500.00",
            "Alder Works,2,184.50",
            "Cedar Foods,1,35.50");
    assertThat(Product.run("preview", pipeline).exits(0).out())
        .containsSubsequence(
            "customers.csv to table", "orders_*.csv to table", "when amount >= 1000");
  }

  @Test
  void paymentExportWritesTheFileAndMarksItsRowsOnce() throws IOException {
    String pipeline = example("payment-export");
    Delivered sent = Product.run("run", pipeline, "--json").exits(0).deliveries().get(0);
    assertThat(Files.readAllLines(Path.of(sent.texts("/outputs").get(0))))
        .hasSize(10)
        .allMatch(line -> line.length() == 64)
        .contains(
            "60002C9900000310002            0000098000240201ZOE JUNIPER & SAM",
            "90000010000000397000007000000006499000000223050" + " ".repeat(17));
    assertThat(sql(pipeline, "select distinct sent_in from payments")).containsExactly(sent.id());
    assertThat(Product.run("run", pipeline, "--json").exits(0).deliveries()).isEmpty();
  }
}
