package io.flatbed.plugin.email;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.flatbed.api.problem.Problem;
import jakarta.mail.internet.AddressException;
import jakarta.mail.internet.InternetAddress;
import java.io.UnsupportedEncodingException;

/** One mail address, perhaps with a name. */
public record Address(InternetAddress address) {
  public static Address parse(String text) {
    try {
      InternetAddress parsed = new InternetAddress(text, true);
      return new Address(
          new InternetAddress(parsed.getAddress(), parsed.getPersonal(), UTF_8.name()));
    } catch (AddressException | UnsupportedEncodingException e) {
      throw new IllegalArgumentException(
          Problem.quote(text) + " is not one mail address; write several as a list", e);
    }
  }
}
