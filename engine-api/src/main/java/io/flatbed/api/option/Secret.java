package io.flatbed.api.option;

/** A password or token. The engine blanks its value out of all that it prints or stores. */
public record Secret(String reveal) {
  @Override
  public String toString() {
    return "***";
  }
}
