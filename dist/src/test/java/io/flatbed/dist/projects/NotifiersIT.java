package io.flatbed.dist.projects;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.hash.Hashing;
import io.flatbed.dist.support.FeedTest;
import io.flatbed.dist.support.Product;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The notifiers webhook and command, and the event drift. */
class NotifiersIT extends FeedTest {
  private static final String TYPED = "steps: [{map-headers: {columns: {id: integer}}}]";

  @Test
  void aPostIsSignedAndHasNoValues() throws IOException {
    try (Hook hook = new Hook()) {
      feed.pipeline(
          INBOX, TYPED, TO_FILE, "notify: {webhook: {url: '" + hook.url() + "', secret: made-up}}");
      feed.rejects("id\nprivate\n");
      Hook.Post post = hook.posts.get(0);
      assertThat(post.json().at("/problems/0/line").asInt()).isEqualTo(2);
      assertThat(post.body()).doesNotContain("private");
      assertThat(post.signature())
          .isEqualTo(
              "sha256="
                  + Hashing.hmacSha256("made-up".getBytes(UTF_8)).hashString(post.body(), UTF_8));
    }
  }

  @Test
  void aFilesNameIsTextInSlackAndTeams() throws IOException {
    try (Hook hook = new Hook()) {
      String url = "url: '" + hook.url() + "', when: loaded";
      feed.pipeline(
          INBOX,
          TO_FILE,
          "notify: [{webhook: {"
              + url
              + ", format: slack}}, {webhook: {"
              + url
              + ", format: teams}}]");
      feed.put("inbox/<!channel> [a](b).csv", "id\n1\n");
      feed.run(0);
      assertThat(hook.posts.get(0).json().get("text").asText())
          .contains("&lt;!channel&gt;", "loaded (1 read");
      assertThat(
              hook.posts.get(1).json().at("/attachments/0/content/body/0/inlines/0/type").asText())
          .isEqualTo("TextRun");
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {302, 307, 401, 500})
  void aPostThatIsNotTakenIsPendingAndItsUrlIsNotShown(int status) throws IOException {
    try (Hook hook = new Hook()) {
      feed.pipeline(INBOX, TO_FILE, "notify: {webhook: {url: '" + hook.url() + "', when: loaded}}");
      feed.put("inbox/a.csv", "id\n1\n");
      hook.status = status;
      assertThat(feed.cli("run").exits(3).all())
          .contains("pending", "with " + status)
          .doesNotContain("t0ken");
      hook.status = 200;
      feed.run(0);
      assertThat(hook.events()).containsExactly("loaded", "loaded");
    }
  }

  @Test
  void driftIsToldWhenTheColumnsChangeAndNotAgain() throws IOException {
    try (Hook hook = new Hook()) {
      feed.pipeline(
          INBOX, TYPED, TO_FILE, "notify: {webhook: {url: '" + hook.url() + "', when: drift}}");
      for (String file : List.of("id,x\n1,1\n", "x,id\n2,2\n", "id,y\n3,3\n", "id,y\n4,4\n")) {
        feed.loads(file);
      }
      assertThat(hook.events()).containsExactly("drift", "drift");
      assertThat(hook.posts)
          .map(post -> post.json().at("/drift/change").asText())
          .containsExactly("added x", "added y; removed x");
    }
  }

  @Test
  void aCommandGetsEachValueAsOneArgument() throws IOException {
    Files.setPosixFilePermissions(
        feed.put("show", "#!/bin/sh\nprintf '%s\\n' \"$@\" > shown; echo noise; cat"),
        PosixFilePermissions.fromString("rwx------"));
    feed.pipeline(
        "name: n",
        INBOX,
        TO_FILE,
        "notify: {command: {run: [./show, '${file.name}', '${pipeline} ${read} ${loaded}"
            + " ${rejected}'], when: loaded}}");
    feed.put("inbox/$(touch x); 'a' b.csv", "id\n1\n");
    assertThat(feed.outcomes(0)).containsExactly("loaded");
    assertThat(feed.text("shown").lines()).containsExactly("$(touch x); 'a' b.csv", "n 1 1 0");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'${file.name}'",
        "bash, -c, 'echo ${file.name}'",
        "sudo, /bin/sh, -ec, '${file.stem}'",
        "sh, -cx, 'echo ${file.name}'",
        "bash, -c, --, 'echo ${file.name}'",
        "go.cmd, '${file.name}'",
        "pwsh, -Command, x, '${input}'"
      })
  void aDeliveryCannotChooseCode(String words) {
    assertThat(feed.mistakes(INBOX, TO_FILE, "notify: {command: [" + words + "]}"))
        .containsAnyOf("as code", "cannot be chosen");
  }

  @Test
  void aCommandThatIsMissingOrHangsFails() {
    feed.pipeline("run: {command: [./none]}");
    assertThat(feed.cli("check").exits(3).err()).contains("is missing");
    feed.pipeline("run: {command: {run: [sleep, 600], timeout: 100ms}}");
    assertThat(feed.cli("run").exits(3).out()).contains("raise its timeout");
  }

  @Test
  void aCommandEndsWithTheProcessAndLeavesNoOutput() throws Exception {
    feed.pipeline(
        "run: [{command: [sh, -c, 'echo $$ > pid.tmp; mv pid.tmp pid; echo said; exec sleep"
            + " 600']}]");
    Process flatbed = Product.process(feed.folder, "run", "feed.yaml").start();
    Product.eventually("the command runs", () -> Files.exists(feed.folder.resolve("pid")));
    ProcessHandle command =
        ProcessHandle.of(Long.parseLong(feed.text("pid").strip())).orElseThrow();
    try {
      flatbed.destroy();
      flatbed.waitFor();
      assertThat(command.isAlive()).isFalse();
      assertThat(feed.listing(".flatbed")).noneMatch(name -> name.endsWith(".out"));
    } finally {
      command.destroyForcibly();
    }
  }
}
