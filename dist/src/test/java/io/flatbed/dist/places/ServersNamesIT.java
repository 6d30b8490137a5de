package io.flatbed.dist.places;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.api.Option;
import io.flatbed.api.Step;
import io.flatbed.api.store.FileVersion;
import io.flatbed.api.store.RemoteStore;
import io.flatbed.api.store.Store;
import io.flatbed.dist.support.FeedTest;
import io.flatbed.dist.support.Product;
import io.flatbed.engine.Cancellation;
import io.flatbed.engine.Engine;
import io.flatbed.engine.PipelineText;
import io.flatbed.engine.Run;
import io.flatbed.engine.RunOptions;
import io.flatbed.engine.Settings;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.Proxy;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A vendor's store, whose server lists names that lead elsewhere. */
class ServersNamesIT extends FeedTest {
  private static final byte[] ROWS = "n\n1\n".getBytes(UTF_8);

  /**
   * Its every folder has the same entries, and each read ends in a refusal, after the last byte.
   */
  @Step(name = "odd", doc = "Lists odd names.")
  public record Odd(@Option("Unused.") String url) implements Store.Connector {
    @Override
    public String address() {
      return url;
    }

    @Override
    public RemoteStore connect() {
      FileVersion version = new FileVersion(ROWS.length, 0, "tag");
      List<RemoteStore.Entry> entries =
          Stream.concat(
                  Stream.of(
                          "../up.csv",
                          "/root.csv",
                          "a/b.csv",
                          "..",
                          "",
                          "nul\0.csv",
                          "back\\..\\..\\slash.csv",
                          "\uFFFD.csv",
                          "good.csv",
                          "good.csv")
                      .map(name -> new RemoteStore.Entry(name, version)),
                  Stream.of("..", ".", "").map(name -> new RemoteStore.Entry(name, null)))
              .toList();
      return (RemoteStore)
          Proxy.newProxyInstance(
              getClass().getClassLoader(),
              new Class<?>[] {RemoteStore.class},
              (store, method, arguments) ->
                  switch (method.getName()) {
                    case "list" -> entries;
                    case "find" -> Optional.of(version);
                    case "read" -> {
                      ((OutputStream) arguments[2]).write(ROWS);
                      throw new NoSuchFileException(null);
                    }
                    default -> null;
                  });
    }
  }

  @Test
  void noNameLeavesItsFolder() throws IOException {
    feed.pipeline(
        "connections: {far: {url: \"odd://x\"}}",
        "files: {path: \"far:/in/**\", archive: a/b/archive/}",
        "source: csv",
        "sinks: [{csv: \"a/b/out/${file.name}\"}]");
    List<String> said = new ArrayList<>();
    try (Engine engine = Product.engine().steps(List.of(Odd.class)).warnings(said::add).build();
        Run run =
            engine
                .load(PipelineText.inFile(feed.pipelineFile()), Settings.NONE)
                .feed()
                .begin(
                    RunOptions.DEFAULT,
                    result -> said.add(result.report().file() + " " + result.report().outcome()))) {
      run.deliverDue(new Cancellation());
    }

    assertThat(said)
        .containsExactly(
            "far:/in/\uFFFD.csv cannot be fetched, since its name is not UTF-8; have it renamed",
            "far:/in/back\\..\\..\\slash.csv loaded",
            "far:/in/good.csv loaded");
    assertThat(feed.listing("a"))
        .containsExactly(
            "b/archive/back\\..\\..\\slash.csv",
            "b/archive/good.csv",
            "b/out/back\\..\\..\\slash.csv",
            "b/out/good.csv");
  }
}
