package io.flatbed.core.config;

import io.flatbed.api.store.Codec;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** Stands in for PGP in a test, whose files must be readable and which has no keys. */
record NoEncryption() implements Codec.Decryption, Codec.Encryption {

  @Override
  public void decrypt(InputStream encrypted, OutputStream clear) throws IOException {
    encrypted.transferTo(clear);
  }

  @Override
  public void encrypt(InputStream clear, OutputStream encrypted, String name) throws IOException {
    clear.transferTo(encrypted);
  }
}
