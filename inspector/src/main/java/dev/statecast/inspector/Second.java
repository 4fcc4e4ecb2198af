package dev.statecast.inspector;

import java.util.List;

/**
 * What a world spent in about one second of its own clock.
 *
 * @param number the count of the world's ticks at its end
 * @param follows that count at its start, by which a page can tell that it has missed some
 * @param costs the part of {@code sent} that has a name; the rest is headers, leaves and pings
 * @param connections the busiest, at most {@link Listing#MAX_ROWS}
 */
record Second(
    long number,
    long follows,
    double millis,
    long sent,
    long received,
    Phases.Totals phases,
    List<Ledger.Cost> costs,
    List<Traffic> connections) {

  record Traffic(int id, String name, long sent, long received) {}
}
