package io.flatbed.core.config;

import io.flatbed.api.Gather;
import io.flatbed.api.Sink;
import io.flatbed.api.Source;
import io.flatbed.api.Transform;
import io.flatbed.api.Validator;
import io.flatbed.api.commit.Effect;
import io.flatbed.api.commit.FileEffect;
import io.flatbed.api.commit.TableEffect;
import io.flatbed.api.option.Template;
import io.flatbed.api.store.Codec;
import io.flatbed.core.step.ConfiguredStep;
import io.flatbed.core.support.Digests;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pf4j.ExtensionPoint;

/**
 * A source and what becomes of its rows. A pipeline with no {@code parts} has one.
 *
 * @param steps each a {@link Transform}, a {@link Validator} or a {@link Gather}
 */
public record Part(
    PartOptions options,
    ConfiguredStep<Source> source,
    List<ConfiguredStep<ExtensionPoint>> steps,
    List<Branch> branches,
    SettingValues settings) {
  /** The {@code when} that takes the rows which no other did. */
  private static final String OTHERWISE = "otherwise";

  /** A sink, the rows that it takes, and the steps that are its alone. */
  public record Branch(
      ConfiguredStep<Sink> sink,
      @Nullable String when,
      List<ConfiguredStep<ExtensionPoint>> steps,
      Optional<ConfiguredStep<Codec.Encryption>> encryption) {
    public boolean isOtherwise() {
      return when != null && when.strip().equalsIgnoreCase(OTHERWISE);
    }

    public List<Effect> effects() {
      return sink.call(sink.step()::effects);
    }
  }

  public boolean takes(String name) {
    return options.entry() == null || options.entry().matches(name);
  }

  /** What the history knows it by, wherever it stands among the parts. */
  public String key() {
    return Digests.of(
        String.valueOf(options.entry()),
        source.digest(),
        tables(TableEffect.Kind.values()).toString());
  }

  public List<ConfiguredStep<Sink>> sinks() {
    return branches.stream().map(Branch::sink).toList();
  }

  /** The source, the steps, and each sink after its own. */
  public List<ConfiguredStep<?>> allSteps() {
    List<ConfiguredStep<?>> all = new ArrayList<>(List.of(source));
    all.addAll(steps);
    for (Branch branch : branches) {
      all.addAll(branch.steps());
      all.add(branch.sink());
      branch.encryption().ifPresent(all::add);
    }
    return all;
  }

  /** The effects of one kind that its sinks declare. */
  public <T extends Effect> List<T> effects(Class<T> kind) {
    return branches.stream()
        .flatMap(branch -> branch.effects().stream())
        .filter(kind::isInstance)
        .map(kind::cast)
        .toList();
  }

  /** The tables that some sink changes in this way. */
  public List<String> tables(TableEffect.Kind... kinds) {
    return effects(TableEffect.class).stream()
        .filter(effect -> List.of(kinds).contains(effect.kind()))
        .map(TableEffect::table)
        .distinct()
        .toList();
  }

  /** The tables and files to which it appends, as the ledger knows them. */
  public List<String> appendedTo() {
    return Stream.concat(
            tables(TableEffect.Kind.APPENDS).stream(),
            effects(FileEffect.class).stream()
                .filter(FileEffect::appends)
                .map(file -> "file " + ledgerNameOf(file.path())))
        .distinct()
        .toList();
  }

  public boolean appendsToFile() {
    return effects(FileEffect.class).stream().anyMatch(FileEffect::appends);
  }

  /** Variables make it another file, while one that is named by the day is still the same. */
  private String ledgerNameOf(Template path) {
    return path.fill(name -> SettingValues.covers(name) ? settings.of(name) : "${" + name + "}")
        .replaceAll("(?<=^|/)(\\./)+", "");
  }

  /** Those, and the other tables that it writes. */
  public List<String> inLedger() {
    return Stream.concat(tables(TableEffect.Kind.values()).stream(), appendedTo().stream())
        .distinct()
        .toList();
  }

  /** Whether a sink takes what a delivery lacks to be gone. */
  public boolean needsAllRows() {
    return effects(TableEffect.class).stream().anyMatch(effect -> effect.kind().needsAllRows());
  }
}
