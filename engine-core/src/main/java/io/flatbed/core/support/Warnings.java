package io.flatbed.core.support;

/** Where the engine says what the operator should know, but which is no delivery's result. */
public interface Warnings {
  void warn(String sentence);
}
