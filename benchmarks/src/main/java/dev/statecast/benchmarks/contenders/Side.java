package dev.statecast.benchmarks.contenders;

/** Which end of a connection is timed. */
public enum Side {
  SEND,
  RECEIVE
}
