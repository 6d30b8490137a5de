package io.flatbed.console.view;

/**
 * What every page has.
 *
 * @param user empty before a login
 * @param proof what each form must bring
 * @param address the page's own, from which it is kept up to date
 */
public record Frame(String project, String user, String proof, String address, boolean operates) {
  public String currentIf(String path) {
    return address.replaceFirst("\\?.*", "").equals(path) ? "page" : "false";
  }
}
