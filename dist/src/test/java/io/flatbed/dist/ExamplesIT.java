package io.flatbed.dist;

import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.dist.support.Product;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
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
}
