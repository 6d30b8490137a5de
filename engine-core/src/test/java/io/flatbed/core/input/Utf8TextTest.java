package io.flatbed.core.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.ArgumentMatchers.anyInt;
import static org.mockito.Mockito.doThrow;
import static org.mockito.Mockito.spy;

import io.flatbed.api.problem.RejectedException;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class Utf8TextTest {
  private static String read(byte[] bytes, Charset declared) throws IOException {
    try (InputStream text = Utf8Text.open(() -> new ByteArrayInputStream(bytes), declared)) {
      return new String(text.readAllBytes(), UTF_8);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE"})
  void aByteOrderMarkOutranksTheDeclaredEncoding(String encoding) throws IOException {
    String text = "aé€👩\n".repeat(5_000);
    assertThat(read(("\uFEFF" + text).getBytes(encoding), ISO_8859_1)).isEqualTo(text);
  }

  @Test
  void aBadByteIsRejectedWithItsLine() {
    byte[] bytes = ("plain\r\n".repeat(9_999) + "Zoë\n").getBytes(ISO_8859_1);
    assertThatThrownBy(() -> read(bytes, UTF_8))
        .isInstanceOf(RejectedException.class)
        .hasMessageContaining("line 10000")
        .hasMessageContaining("encoding");
  }

  @Test
  void aCharacterCutOffAtTheEndIsRejected() {
    assertThatThrownBy(() -> read(new byte[] {'a', (byte) 0xC3}, UTF_8))
        .isInstanceOf(RejectedException.class);
  }

  @Test
  void aFailingDiskIsNotBlamedOnTheData() throws IOException {
    InputStream failing =
        spy(new BufferedInputStream(new ByteArrayInputStream("some text".getBytes(UTF_8))));
    doThrow(new IOException("I/O error")).when(failing).read(any(), anyInt(), anyInt());
    try (InputStream text = Utf8Text.open(() -> failing, ISO_8859_1)) {
      assertThatThrownBy(text::readAllBytes)
          .isInstanceOf(IOException.class)
          .hasMessage("I/O error");
    }
  }
}
