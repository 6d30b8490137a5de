package io.flatbed.console.view;

/** Why a request came to nothing. */
public record Trouble(int status, String words) {
  public String title() {
    return switch (status) {
      case 401, 403 -> "That is not allowed";
      case 404 -> "There is no such page";
      case 400, 409, 413, 415 -> "That cannot be done";
      default -> "That did not work";
    };
  }
}
