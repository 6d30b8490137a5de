package io.flatbed.core.config;

import io.flatbed.api.Vault;
import io.flatbed.api.option.Secret;
import io.flatbed.api.option.Template;
import io.flatbed.api.problem.FailedException;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.core.config.yaml.ReadFiles;
import io.flatbed.core.plugin.InstalledStep;
import io.flatbed.core.plugin.PluginHost;
import io.flatbed.core.step.ConfiguredStep;
import io.flatbed.core.step.WrittenOptions;
import io.flatbed.core.support.Failures;
import io.flatbed.core.support.Secrets;
import io.flatbed.engine.Place;
import io.flatbed.engine.Settings;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The placeholders that come from outside. The operator controls these, so they are not data. */
public final class SettingValues {
  private static final String SECRETS = "FLATBED_SECRETS";

  private final Settings settings;
  private final Map<String, String> projectVariables;
  private final PluginHost plugins;
  private final Secrets secrets;
  private final ReadFiles files;
  private final Map<String, String> found = new ConcurrentHashMap<>();

  /** The project's variables may themselves hold placeholders of the other two kinds. */
  SettingValues(
      Settings settings,
      Map<String, String> projectVariables,
      PluginHost plugins,
      Secrets secrets,
      ReadFiles files) {
    this.settings = settings;
    this.projectVariables = projectVariables;
    this.plugins = plugins;
    this.secrets = secrets;
    this.files = files;
  }

  public Settings given() {
    return settings;
  }

  public static boolean covers(String placeholder) {
    return placeholder.startsWith("env:")
        || placeholder.startsWith("var:")
        || placeholder.startsWith("secret:");
  }

  /** The value of a placeholder that this {@link #covers}. */
  public String of(String placeholder) {
    String name = placeholder.substring(placeholder.indexOf(':') + 1);
    if (placeholder.startsWith("secret:")) {
      return found.computeIfAbsent(name, this::secret);
    }
    boolean fromEnvironment = placeholder.startsWith("env:");
    String value = (fromEnvironment ? settings.environment() : settings.variables()).get(name);
    if (value == null && !fromEnvironment && projectVariables.containsKey(name)) {
      return Template.parse(projectVariables.get(name))
          .fill(
              inner ->
                  covers(inner) && !inner.startsWith("var:") ? of(inner) : refuseInVariable(name));
    } else if (value == null) {
      throw new PipelineException(
          fromEnvironment
              ? "the environment variable " + name + " is not set"
              : "the variable " + name + " has no value; give it with --var " + name + "=...");
    }
    return value;
  }

  private static String refuseInVariable(String name) {
    throw new PipelineException(
        "the variable " + name + " may hold only ${env:NAME} and ${secret:NAME}");
  }

  private String secret(String name) {
    if (!name.matches("\\w[\\w.-]*")) {
      throw new PipelineException("a secret's name has only letters, digits, dots and hyphens");
    }
    String folder = settings.environment().get(SECRETS);
    String value =
        Optional.ofNullable(folder)
            .flatMap(given -> read(files.note(Path.of(given, name))))
            .or(() -> fromVault(name))
            .orElseThrow(
                () ->
                    new PipelineException(
                        "there is no secret "
                            + name
                            + (folder == null
                                ? "; set " + SECRETS + " to a folder that has a file of that name"
                                : "; put it in the file " + Path.of(folder, name))));
    secrets.add(value);
    return value;
  }

  /** An editor adds a line end, and perhaps a byte order mark. */
  private static Optional<String> read(Path file) {
    try {
      return Optional.of(Files.readString(file).replaceAll("^\uFEFF|[\r\n]+\\z", ""));
    } catch (NoSuchFileException none) {
      return Optional.empty();
    } catch (CharacterCodingException e) {
      throw new PipelineException("the secret " + file + " is not UTF-8; save it so");
    } catch (IOException e) {
      throw new PipelineException("cannot read the secret " + file + ": " + Failures.reason(e));
    }
  }

  private Optional<String> fromVault(String name) {
    if (plugins.steps().stream().noneMatch(step -> step.is(Vault.class))) {
      return Optional.empty();
    }
    InstalledStep installed = plugins.find("vault", Vault.NAME, List.of(Vault.class));
    ConfiguredStep<Vault> vault =
        new ConfiguredStep<>(
            (Vault) Reflection.construct(installed.type(), new Object[0]),
            installed,
            new Place(installed.name(), 0),
            WrittenOptions.none());
    try {
      return vault.call(() -> vault.step().find(name, settings.environment())).map(Secret::reveal);
    } catch (FailedException e) {
      throw new PipelineException("cannot get the secret " + name + ": " + Failures.describe(e));
    }
  }
}
