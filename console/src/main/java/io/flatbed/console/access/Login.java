package io.flatbed.console.access;

import io.flatbed.api.option.Secret;
import java.util.List;

/**
 * How someone has shown who they are. It carries no rights, so that an edit to those holds at once.
 */
public sealed interface Login {
  /** By the link that the console printed. */
  record ByLink() implements Login {}

  /** By the password that has this hash. */
  record ByPassword(String name, Secret hash) implements Login {}

  record ByProvider(String name, List<String> groups) implements Login {}
}
