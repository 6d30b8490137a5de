package io.flatbed.dist;

import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.core.plugin.Version;
import io.flatbed.dist.support.Product;
import io.flatbed.dist.support.Said;
import io.flatbed.testkit.Delivered;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The archive as a user gets it: unpacked read-only under a path with spaces, and started through a
 * link.
 */
class ArchiveIT {
  private static final boolean ROOT = System.getProperty("user.name").equals("root");

  @TempDir Path folder;

  @Test
  void anOrdinaryUserRunsEveryExampleWithoutAWarning() throws IOException {
    String name = "flatbed-" + Version.CURRENT;
    Files.copy(Product.HOME.resolveSibling(name + ".tar.gz"), folder.resolve("archive.tar.gz"));
    try (ZipFile zip = new ZipFile(Product.HOME.resolveSibling(name + ".zip").toFile())) {
      assertThat(zip.stream().map(ZipEntry::getName))
          .contains(name + "/bin/flatbed.cmd", name + "/plugins/sqlserver/plugin.properties");
    }
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxrwxrwx"));
    String script =
        """
        mkdir 'Program Files' && tar -xzf archive.tar.gz -C 'Program Files'
        cp -R Program*/*/examples 'my feeds' && ln -s Program*/*/bin/flatbed flatbed
        chmod -R a-w 'Program Files' && trap "chmod -R u+w 'Program Files'" EXIT
        for pipeline in my*/*/pipeline.yaml; do HOME=$PWD XDG_CACHE_HOME= ./flatbed run "$pipeline" --json; done
        test -s .cache/flatbed/*/plugins
        """;
    List<String> command =
        new ArrayList<>(ROOT ? List.of("runuser", "-u", "nobody", "--") : List.of());
    command.addAll(List.of("sh", "-ec", script));
    Said said = Product.await(new ProcessBuilder(command).directory(folder.toFile())).exits(0);
    assertThat(said.err()).isEmpty();
    assertThat(said.deliveries()).extracting(Delivered::outcome).hasSize(14).containsOnly("loaded");
  }
}
