package io.flatbed.core.support;

/** Hears of each point of a commit at which a crash would leave something different behind. */
public interface CrashPoints {
  void reached(String point);
}
