package dev.statecast.benchmarks.prediction;

import dev.statecast.Counters;

/**
 * The traffic of one runner whose input does not change, in bytes a step over a virtual minute.
 *
 * @param up all that the client sends
 * @param down all that it receives
 */
record InputBytes(int roundTripMillis, double up, double down) {
  private static final int STEPS = 60 * OwnedRunners.RATE;

  static InputBytes measure(int roundTripMillis, boolean datagrams) {
    try (OwnedRunners game = new OwnedRunners(1, roundTripMillis, datagrams)) {
      Counters counters = game.client.counters();
      long sent = counters.bytesSent();
      long received = counters.bytesReceived();
      game.play(STEPS);
      return new InputBytes(
          roundTripMillis,
          (double) (counters.bytesSent() - sent) / STEPS,
          (double) (counters.bytesReceived() - received) / STEPS);
    }
  }

  /** A datagram repeats each unconfirmed step, so it grows by one for each step of round trip. */
  double perStepBeyond(InputBytes nearer) {
    double furtherSteps = (roundTripMillis - nearer.roundTripMillis) * OwnedRunners.RATE / 1000.0;
    return (up - nearer.up) / furtherSteps;
  }
}
