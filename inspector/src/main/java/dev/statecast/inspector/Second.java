package dev.statecast.inspector;

import java.util.List;

/**
 * What a world spent in about one second of its own clock.
 *
 * @param number the count of the world's ticks at its end
 * @param endMillis the clock at its end, by which a page can tell how much it has missed
 * @param costs the part of {@code sent} that has a name; the rest is headers, leaves and pings
 * @param connections the busiest first
 */
record Second(
    long number,
    double endMillis,
    double millis,
    long sent,
    long received,
    Phases.Totals phases,
    List<Ledger.Cost> costs,
    Listing<Traffic> connections) {

  /** The mean is per second, over the last few. */
  record Traffic(Snapshot.ConnectionName who, long sent, double mean) {}
}
