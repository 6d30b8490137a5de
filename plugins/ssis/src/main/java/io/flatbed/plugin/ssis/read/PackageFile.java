package io.flatbed.plugin.ssis.read;

import io.flatbed.plugin.ssis.model.SsisPackage;
import java.io.IOException;

/**
 * A package that was found.
 *
 * @param name that of its file, less the extension
 * @param place where it lies, as the user would say it
 */
public record PackageFile(String name, String place, Content content) {
  /** Reads the package. */
  public interface Content {
    SsisPackage read() throws IOException, RefusedException;
  }
}
