package io.flatbed.dist.support;

import io.flatbed.testkit.Xlsx;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The signature files that shading leaves in a jar. */
public final class Signatures {
  private Signatures() {}

  /** Signs a small jar in a folder, and gives its signature files by name. */
  public static Map<String, byte[]> ofAnotherJar(Path folder) throws IOException {
    Path jar = Files.write(folder.resolve("library.zip"), Xlsx.zip(Map.of("library.txt", "")));
    String store = "-keystore signer.p12 -storepass changeit ";
    run(folder, "keytool", store + "-genkeypair -keyalg EC -alias signer -dname CN=test");
    run(folder, "jarsigner", store + "library.zip signer");
    try (FileSystem signed = FileSystems.newFileSystem(jar)) {
      return Map.of(
          "META-INF/SIGNER.SF", Files.readAllBytes(signed.getPath("META-INF/SIGNER.SF")),
          "META-INF/SIGNER.EC", Files.readAllBytes(signed.getPath("META-INF/SIGNER.EC")));
    }
  }

  private static void run(Path folder, String tool, String arguments) {
    List<String> command = new ArrayList<>(List.of(arguments.split(" ")));
    command.add(0, Path.of(System.getProperty("java.home"), "bin", tool).toString());
    Product.await(new ProcessBuilder(command).directory(folder.toFile())).exits(0);
  }
}
