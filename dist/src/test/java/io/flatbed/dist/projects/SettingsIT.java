package io.flatbed.dist.projects;

import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.api.Step;
import io.flatbed.api.Vault;
import io.flatbed.api.option.Secret;
import io.flatbed.dist.support.Product;
import io.flatbed.dist.support.Said;
import io.flatbed.engine.Engine;
import io.flatbed.engine.PipelineText;
import io.flatbed.engine.Settings;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** Environments, defaults, includes and secrets. */
class SettingsIT extends ProjectTest {

  @Test
  void eachEnvironmentHasItsOwnVariablesConnectionsAndState() {
    project(
        "environments:",
        "  dev: {vars: {root: ../dev}}",
        "  prod: {connections: env/prod.yaml, vars: {root: '${env:ROOT}'}}");
    feed.put("env/prod.yaml", "default: {url: 'jdbc:h2:" + feed.folder.resolve("prod") + "'}");
    named(
        "a",
        "files: ../inbox/*\n"
            + "source: csv\n"
            + "sinks: [{table: {name: t, create: true}}, {csv: '${var:root}/a.csv'}]");
    feed.put("inbox/a.csv", "n\n1\n");
    assertThat(cli("run").exits(2).err()).contains("dev, prod", "--env");
    assertThat(on("feeds/a.yaml", "history").exits(2).err()).contains("--env");
    assertThat(cli("run", "--env", "prd").exits(2).err()).contains("prod");

    assertThat(run(0, "--env", "dev")).containsExactly("a loaded");
    feed.environment.putAll(Map.of("FLATBED_ENV", "prod", "ROOT", "../live"));
    assertThat(on("feeds/a.yaml", "run", "--json").exits(0).out()).contains("h2:file:");
    assertThat(run(0)).isEmpty();
    assertThat(feed.text("dev/a.csv")).isEqualTo(feed.text("live/a.csv"));
    assertThat(sql("select n from t"))
        .isEqualTo(sql("select n from t", "--env", "dev"))
        .containsExactly("1");
  }

  @Test
  void defaultsLieUnderAPipelinesOwnKeysAndNotifiersAddUp() {
    String logging =
        "notify: {command: {run: [sh, -c, 'echo WHO $0 >> ../told', '${pipeline}'], when: loaded}}";
    project(
        "defaults:",
        "  source: csv",
        "  files: {archive: ../archive/, expect: 1, retain: 9d}",
        "  " + logging.replace("WHO", "all"));
    named(
        "a", "files: ../inbox/a*\nsinks: [{csv: ../out/a.csv}]\n" + logging.replace("WHO", "own"));
    named(
        "b",
        "needs: a\n"
            + "files: {path: ../inbox/b*, archive: ../elsewhere/}\n"
            + "sinks: [{csv: ../out/b.csv}]");
    named("c", "needs: b\nsource: {query: select 1 n}\nsinks: [{csv: ../out/c.csv}]");
    task("d", "needs: c");
    feed.put("inbox/a.csv", "n\n1\n");
    feed.put("inbox/b.csv", "n\n1\n");
    assertThat(run(0)).containsExactly("a loaded", "b loaded", "c loaded", "d loaded");
    assertThat(feed.listing("archive") + " " + feed.listing("elsewhere"))
        .isEqualTo("[a.csv] [b.csv]");
    assertThat(feed.text("told").lines())
        .containsExactly("all a", "own a", "all b", "all c", "all d");
  }

  @Test
  void anIncludedFilesMistakeIsAtItsOwnLine() {
    feed.put("shared/steps.yaml", "- map-headers:\n    columns: !include columns.yaml\n");
    feed.put("shared/columns.yaml", "a: text\nb: integr\n");
    feed.pipeline(INBOX, "steps: [!include shared/steps.yaml, {filter: b > 1}]", TO_FILE);
    assertThat(feed.cli("check").exits(2).err()).contains("shared/columns.yaml:2");

    feed.put("shared/columns.yaml", "a: text\nb: integer\n");
    assertThat(feed.loads("b,a\n1,x\n2,y\n").counts()).containsExactly(2, 1, 0, 1);
  }

  @Test
  void includesCannotLoopOrOutgrowTheLimits() {
    feed.put("a.yaml", "[!include b.yaml]");
    feed.put("b.yaml", "\n[!include ./a.yaml]");
    assertThat(feed.mistakes("steps: !include a.yaml")).contains("b.yaml:2", "include itself");
    assertThat(feed.mistakes("\nsteps: !include none.yaml"))
        .contains("feed.yaml:2", "no such file");
    assertThat(feed.mistakes("steps: !include inbox")).contains("not a file");

    for (int level = 0; level < 30; level++) {
      feed.put(
          level + ".yaml",
          "[!include N.yaml, !include N.yaml]".replace("N", Integer.toString(level + 1)));
    }
    feed.put("30.yaml", "x");
    assertThat(feed.mistakes("steps: !include 0.yaml")).contains("-Dflatbed.yaml.bytes");
  }

  @Test
  void aSecretInARuleIsBlankedInWhatIsSaidOfBadRecords() {
    feed.environment.put("FLATBED_SECRETS", feed.folder.resolve("secrets").toString());
    feed.put("secrets/word", "hunter22");
    feed.put("a.csv", "n\n1\n");
    feed.pipeline(
        "source: csv\nrejects: {path: bad.csv}",
        "steps: [{assert: {that: 'n = \"2\"', message: 'is not ${secret:word}'}}]",
        "sinks: [{csv: out.csv}]");
    String said = feed.cli("run", feed.folder.resolve("a.csv").toString(), "--json").exits(1).all();
    assertThat(List.of(said, feed.text("bad.csv"), feed.cli("history", "--json").all()))
        .allSatisfy(text -> assertThat(text).contains("is not ***").doesNotContain("hunter22"));
  }

  @Test
  void aSecretIsAFileOrComesFromAVaultAndIsBlanked() {
    named("a", "run: [{sql: \"select * from ${secret:word}\"}]");
    assertThat(cli("run").exits(2).err()).contains("FLATBED_SECRETS");
    feed.environment.put("FLATBED_SECRETS", feed.folder.resolve("secrets").toString());
    named("a", "run: [{command: [sh, -c, 'echo $0 > ../got; echo $0; false', '${secret:word}']}]");
    feed.put("secrets/word", "hunter22\r\n");
    assertThat(cli("run").exits(3).all()).contains("***").doesNotContain("hunter22");
    assertThat(feed.text("got")).isEqualTo("hunter22\n");
    assertThat(cli("status").all() + feed.text(".flatbed/pipelines/a/history.jsonl"))
        .doesNotContain("hunter22");
    assertThat(feed.mistakes("name: ${secret:../flatbed.yaml}")).contains("a secret's name");

    try (Engine engine = Product.engine().steps(List.of(Shouting.class)).build()) {
      assertThat(
              engine
                  .load(
                      PipelineText.of(
                          "name: ${secret:word}\nrun: {command: x}", feed.pipelineFile()),
                      Settings.NONE)
                  .feed()
                  .name())
          .isEqualTo("WORD");
      assertThat(engine.redact("a WORD")).isEqualTo("a ***");
    }
  }

  /** A vendor's vault. */
  @Step(name = Vault.NAME, doc = "Each secret is its name in capitals.")
  public record Shouting() implements Vault {
    @Override
    public Optional<Secret> find(String name, Map<String, String> environment) {
      return Optional.of(new Secret(name.toUpperCase(Locale.ROOT)));
    }
  }

  @Test
  void aPipelineThatJoinsKeepsItsStateAndNoEnvironmentIsGuessedForIt() {
    feed.delete("flatbed.yaml");
    named("a", "files: ../inbox/*\nsource: csv\nsinks: [{csv: '../out/${delivery}.csv'}]");
    feed.put("inbox/a.csv", "n\n1\n");
    on("feeds/a.yaml", "run").exits(0);
    project();
    assertThat(run(0)).isEmpty();
    project("environments: {prod: }");
    assertThat(cli("run").exits(2).err())
        .contains("has state from before", ".flatbed/environments/prod/pipelines/a");
    assertThat(feed.listing("out")).hasSize(1);
  }

  @Test
  void onePipelinesMistakeStopsOnlyItAndThoseThatNeedIt() {
    task("good");
    task("typo", "needs: god");
    task("after", "needs: typo");
    task("round", "needs: round");
    feed.put("feeds/broken.yaml", "name: [");
    feed.put("feeds/nameless.yaml", "run: {command: x}");
    task("twin");
    feed.put("feeds/twin2.yaml", feed.text("feeds/twin.yaml"));
    Said said = cli("run").exits(2);
    assertThat(said.out().lines()).containsExactly("good: done");
    assertThat(said.err())
        .contains(
            "did you mean good",
            "after is held: typo has a mistake",
            "round needs round",
            "broken.yaml:1",
            "needs a name",
            "also named twin");
    on("feeds/good.yaml", "run").exits(0);
    assertThat(cli("run", "--only", "god").exits(2).err()).contains("good");
  }

  @Test
  void aLonePipelineIsNoPartOfAProjectThatDoesNotListIt() {
    project("environments: {dev: , prod: }", "defaults: {files: {expect: 9}}");
    feed.pipeline(INBOX, TO_FILE);
    feed.environment.put("FLATBED_ENV", "other");
    feed.loads("n\n1\n");
    assertThat(feed.cli("run", "--env", "dev").exits(2).err()).contains("--env means nothing");
    assertThat(feed.mistakes(INBOX, TO_FILE, "needs: a")).contains("of a project");

    feed.put("flatbed.yaml", INBOX + "\n" + TO_FILE);
    on("flatbed.yaml", "run").exits(0);
  }

  @Test
  void initStartsAProjectWhoseTestPasses() {
    Path folder = feed.folder.resolve("new");
    Product.run("init", "--project", folder.toString()).exits(0);
    for (String command : List.of("check", "test", "run", "status")) {
      on("new", command).exits(0);
    }
    assertThat(Product.run("init", "--project", folder.toString()).exits(2).err())
        .contains("exists");
  }

  @Test
  void anEnvironmentThatIsRenamedDoesNotForgetItsState() {
    project("environments: {prod: }");
    named("a", "files: ../inbox/*\nsource: csv\nsinks: [{csv: '../out/${delivery}.csv'}]");
    feed.put("inbox/a.csv", "n\n1\n");
    run(0);
    for (String environments : List.of("environments: {production: }", "")) {
      project(environments);
      assertThat(cli("run").exits(2).err()).contains("has state from before", "environments/prod/");
    }
    project("environments: {prod: , dev: }");
    assertThat(run(0, "--env", "dev")).containsExactly("a loaded");
  }

  @Test
  void aProjectThatListsNoPipelineIsAMistake() {
    feed.put("feeds/a.yml", "name: a");
    for (String command : List.of("run", "status", "check")) {
      assertThat(cli(command).exits(2).err()).contains("lists no pipeline");
    }
  }

  @Test
  void aPastedSpaceOnTheFirstLineIsNamed() {
    feed.put("flatbed.yaml", "pipelines:\u00a0feeds/*.yaml\nparallel: 2\n");
    assertThat(cli("check").exits(2).err()).contains("no-break space");
  }
}
