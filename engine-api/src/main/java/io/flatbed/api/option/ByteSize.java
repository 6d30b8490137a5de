package io.flatbed.api.option;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A number of bytes, written as {@code 20000}, {@code 500KB} or {@code 2GiB}. */
public record ByteSize(long bytes) {
  private static final Pattern FORM =
      Pattern.compile("(?i)(\\d{1,18}(?:\\.\\d{1,9})?) ?(?:([KMGT])(i?)B?|B)?");

  /** Reads a size; KB, MB, GB and TB count in thousands, KiB and its kin in 1024s. */
  public static ByteSize parse(String text) {
    Matcher form = FORM.matcher(text);
    if (form.matches()) {
      int power =
          form.group(2) == null ? 0 : "KMGT".indexOf(form.group(2).toUpperCase(Locale.ROOT)) + 1;
      BigDecimal unit = BigDecimal.valueOf("i".equalsIgnoreCase(form.group(3)) ? 1024 : 1000);
      BigInteger bytes = new BigDecimal(form.group(1)).multiply(unit.pow(power)).toBigInteger();
      if (bytes.signum() > 0 && bytes.bitLength() < Long.SIZE) {
        return new ByteSize(bytes.longValueExact());
      }
    }
    throw new IllegalArgumentException(
        "\"" + text + "\" is not a size; write it like 20000, 500KB or 2GiB");
  }

  @Override
  public String toString() {
    return bytes % (1 << 20) == 0 ? (bytes >> 20) + "MiB" : bytes + " bytes";
  }
}
