package io.flatbed.console.view;

/**
 * The login page.
 *
 * @param next the page to go on to
 * @param remark what has just happened, or empty
 */
public record LoginView(
    boolean takesPasswords, boolean hasProvider, boolean takesLink, String next, String remark) {}
