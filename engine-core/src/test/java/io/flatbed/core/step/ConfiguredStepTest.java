package io.flatbed.core.step;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.flatbed.core.plugin.InstalledPlugin;
import io.flatbed.core.plugin.InstalledStep;
import io.flatbed.engine.Place;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class ConfiguredStepTest {
  private record Quiet() {}

  @Test
  void aPluginIsNotBlamedWhenMemoryRunsOutOnAThreadThatItWaitsFor() {
    InstalledStep installed =
        new InstalledStep(
            "quiet", "", Quiet.class, new InstalledPlugin("test", "1", Path.of("test")));
    ConfiguredStep<Quiet> step =
        new ConfiguredStep<>(new Quiet(), installed, new Place("test", 0), WrittenOptions.none());
    OutOfMemoryError error = new OutOfMemoryError();

    assertThatThrownBy(() -> step.run(() -> CompletableFuture.failedFuture(error).join()))
        .isSameAs(error);
  }
}
