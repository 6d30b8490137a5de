package io.flatbed.api;

import io.flatbed.api.option.Secret;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import org.pf4j.ExtensionPoint;

/**
 * Gives <code>${secret:NAME}</code> where the folder {@code FLATBED_SECRETS} has no such file. It
 * is a {@link Step} with no options, of which one may be installed.
 */
public interface Vault extends ExtensionPoint {

  /** The step's name. */
  String NAME = "secret";

  /**
   * Looks a secret up, as a pipeline is loaded.
   *
   * @param environment the environment variables, in which it may find its own settings
   */
  Optional<Secret> find(String name, Map<String, String> environment) throws IOException;
}
