package io.flatbed.core.content;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import io.flatbed.api.Input;
import java.io.IOException;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.io.input.CircularInputStream;
import org.junit.jupiter.api.Test;

class FingerprintTest {
  @Test
  void itStopsReadingOnceNobodyWantsIt() throws IOException {
    Input endless = mock();
    when(endless.open()).thenReturn(new CircularInputStream(new byte[] {'x'}, -1));
    AtomicInteger reads = new AtomicInteger();

    assertThatThrownBy(() -> Fingerprint.of(endless, () -> reads.incrementAndGet() < 5))
        .isInstanceOf(CancellationException.class);
  }
}
