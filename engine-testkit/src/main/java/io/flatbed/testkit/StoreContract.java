package io.flatbed.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.flatbed.engine.Engine;
import io.flatbed.engine.EngineBuilder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * What every store must do. A JUnit 5 test implements it, and gives an empty folder of the store
 * for each trial. The pipelines need the plugin {@code csv}.
 */
public interface StoreContract {

  /** An empty folder of the store. It may use this empty local one. */
  TestStore emptyStore(Path local) throws IOException;

  /** An engine that has the store's plugin. By default it has every step on the class path. */
  default EngineBuilder engine() throws IOException {
    return Engine.builder().steps(ClassPathSteps.all());
  }

  @Test
  default void holdsInboxMarkersArchiveQuarantineRejectsAndOutputs(@TempDir Path folder)
      throws IOException {
    StoreTrial trial =
        new StoreTrial(
            this,
            folder,
            """
            files: {path: "FAR/in/**/*.csv", ready: "${file.stem}.ok", archive: FAR/done/, quarantine: FAR/bad/, settle: 0s, order: name}
            rejects: {path: "FAR/rejects/${file.name}"}
            sinks: [{csv: {path: "FAR/out/${file.name}"}}]
            """);
    put(
        trial.store,
        "in/a +%41&é#?.csv",
        "n\n1\n",
        "in/a +%41&é#?.ok",
        "",
        "in/b.csv",
        "m,n\n1,2,3\n",
        "in/b.ok",
        "");
    put(
        trial.store,
        "in/deep/c.csv",
        "n\n3\n",
        "in/deep/c.ok",
        "",
        "in/deep/d.csv",
        "n\n4\n",
        "done/c.csv",
        "older");
    assertEquals(List.of("loaded", "rejected", "loaded"), trial.run());
    SortedMap<String, String> files = trial.store.files();
    assertTrue(String.valueOf(files.remove("rejects/b.csv")).contains("m,n"));
    assertEquals(
        texts(
            "bad/b.csv",
            "m,n\n1,2,3\n",
            "bad/b.ok",
            "",
            "done/a +%41&é#?.csv",
            "n\n1\n",
            "done/a +%41&é#?.ok",
            "",
            "done/c.csv",
            "older",
            "done/c_2.csv",
            "n\n3\n",
            "done/c.ok",
            "",
            "in/deep/d.csv",
            "n\n4\n",
            "out/a +%41&é#?.csv",
            "n\n1\n",
            "out/c.csv",
            "n\n3\n"),
        files);
    assertEquals(List.of(), trial.leftovers());
  }

  @Test
  default void loadsAFileThatStaysOnceUntilItChanges(@TempDir Path folder) throws IOException {
    StoreTrial trial =
        new StoreTrial(
            this,
            folder,
            """
            files: {path: FAR/in/*.csv, settle: 0s}
            sinks: [{csv: {path: FAR/out.csv, overwrite: true}}]
            """);
    put(trial.store, "in/a.csv", "n\n1\n");
    assertEquals(List.of("loaded"), trial.run());
    assertEquals(List.of(), trial.run());
    put(trial.store, "in/a.csv", "n\n22\n");
    assertEquals(List.of("loaded"), trial.run());
    assertEquals(texts("in/a.csv", "n\n22\n", "out.csv", "n\n22\n"), trial.store.files());
    assertEquals(List.of(), trial.leftovers());
  }

  @Test
  default void sendsAndFetchesAFileOfManyParts(@TempDir Path folder) throws IOException {
    StoreTrial trial = new StoreTrial(this, folder, moving("FAR", "NEAR", "FAR"));
    String rows =
        IntStream.range(0, 90_000).mapToObj("%0100d\n"::formatted).collect(joining("", "n\n", ""));
    put(trial.store, "in/a.csv", rows);
    assertEquals(List.of("loaded"), trial.run());
    assertTrue(texts("out/a.csv", rows).equals(trial.store.files()), "the output is whole");
    assertTrue(texts("done/a.csv", rows).equals(trial.near.files()), "the archive is whole");
  }

  @Test
  default void overwritesNothingHoweverLateItCame(@TempDir Path folder) throws IOException {
    StoreTrial trial = new StoreTrial(this, folder, moving("NEAR", "FAR", "FAR"));
    put(trial.near, "in/a.csv", "n\n1\n");
    put(trial.store, "out/a.csv", "n\n2\n");
    assertEquals(List.of("failed"), trial.run());
    assertEquals(texts("out/a.csv", "n\n2\n"), trial.store.files());

    trial.store.delete("out/a.csv");
    List<String> outcomes =
        trial.runAndAt(
            "journalled the plan",
            () -> put(trial.store, "out/a.csv", "theirs", "done/a.csv", "theirs"));
    assertTrue(outcomes.toString().contains("exists with other content"), outcomes::toString);
    assertEquals("theirs", trial.store.files().get("out/a.csv"));

    trial.store.delete("out/a.csv");
    assertEquals(List.of("loaded"), trial.run());
    assertEquals(
        texts("done/a.csv", "theirs", "done/a_2.csv", "n\n1\n", "out/a.csv", "n\n1\n"),
        trial.store.files());
  }

  @Test
  default void leavesAFileThatReplacedTheOneThatWasRead(@TempDir Path folder) throws IOException {
    StoreTrial trial = new StoreTrial(this, folder, moving("FAR", "FAR", "NEAR"));
    put(trial.store, "in/a.csv", "n\n1\n");
    assertEquals(
        List.of("loaded"),
        trial.runAndAt("journalled the plan", () -> put(trial.store, "in/a.csv", "n\n22\n")));
    SortedMap<String, String> files = trial.store.files();
    files.remove("done/a.csv", "n\n1\n");
    assertEquals(texts("in/a.csv", "n\n22\n"), files);
  }

  @Test
  default void appendsToAFileAsItIsAtTheEnd(@TempDir Path folder) throws IOException {
    StoreTrial trial =
        new StoreTrial(
            this,
            folder,
            """
            files: {path: NEAR/in/*.csv, settle: 0s, order: name}
            sinks: [{csv: {path: FAR/all.csv, append: true}}]
            """);
    put(trial.near, "in/a.csv", "n\n1\n", "in/b.csv", "n\n2\n", "in/c.csv", "n\n2\n");
    assertEquals(List.of("loaded", "loaded", "duplicate"), trial.run());
    assertEquals(texts("all.csv", "n\n1\n2\n"), trial.store.files());
    put(trial.near, "in/d.csv", "n\n3\n");
    assertEquals(
        List.of("loaded"),
        trial.runAndAt("journalled the plan", () -> put(trial.store, "all.csv", "n\n9")));
    assertEquals(texts("all.csv", "n\n9\n3\n"), trial.store.files());
  }

  @Test
  default void hasOneOutcomeWhereverItsProcessDies(@TempDir Path folder) throws Throwable {
    dieEverywhere(folder, "FAR", "FAR", "FAR");
  }

  @Test
  default void archivesToTheLocalDiskWhereverItsProcessDies(@TempDir Path folder) throws Throwable {
    dieEverywhere(folder, "FAR", "NEAR", "NEAR");
  }

  @Test
  default void archivesFromTheLocalDiskWhereverItsProcessDies(@TempDir Path folder)
      throws Throwable {
    dieEverywhere(folder, "NEAR", "FAR", "NEAR");
  }

  /** A receiver takes the output as soon as it is there, so that a second one would show. */
  private void dieEverywhere(Path folder, String inbox, String archive, String outputs)
      throws Throwable {
    boolean died = true;
    for (int points = 0; died; points++) {
      StoreTrial trial =
          new StoreTrial(this, folder.resolve("after-" + points), moving(inbox, archive, outputs));
      Function<String, TestStore> named = name -> name.equals("FAR") ? trial.store : trial.near;
      put(named.apply(inbox), "in/a.csv", "n\n1\n");
      died =
          trial.dieAfter(
              points,
              reached -> {
                List<String> received = receive(named.apply(outputs));
                assertTrue(
                    received.isEmpty() || reached.contains("journalled the plan"),
                    "an output before the commit, at " + reached);
                List<String> outcomes = trial.run();
                received.addAll(receive(named.apply(outputs)));

                String when = "after " + reached + " and then " + outcomes;
                assertEquals(List.of("n\n1\n"), received, when);
                assertEquals(texts("done/a.csv", "n\n1\n"), named.apply(archive).files(), when);
                assertEquals(1, trial.store.files().size() + trial.near.files().size(), when);
                assertEquals(List.of(), trial.leftovers(), when);
              });
    }
  }

  private static List<String> receive(TestStore store) throws IOException {
    String output = store.files().get("out/a.csv");
    if (output != null) {
      store.delete("out/a.csv");
    }
    return Stream.ofNullable(output).collect(Collectors.toCollection(ArrayList::new));
  }

  private static String moving(String inbox, String archive, String outputs) {
    return """
    files: {path: %s/in/*.csv, archive: %s/done/, settle: 0s}
    sinks: [{csv: {path: "%s/out/${file.name}"}}]
    """
        .formatted(inbox, archive, outputs);
  }

  private static TestStore put(TestStore store, String... namesAndTexts) throws IOException {
    for (Map.Entry<String, String> file : texts(namesAndTexts).entrySet()) {
      store.put(file.getKey(), file.getValue().getBytes(UTF_8));
    }
    return store;
  }

  private static SortedMap<String, String> texts(String... namesAndTexts) {
    SortedMap<String, String> texts = new TreeMap<>();
    for (int name = 0; name < namesAndTexts.length; name += 2) {
      texts.put(namesAndTexts[name], namesAndTexts[name + 1]);
    }
    return texts;
  }
}
