package dev.statecast.internal.interpolate;

import dev.statecast.internal.net.Session;
import java.util.Arrays;

/** One replica's recent values, oldest first, each at a time on its sender's clock. */
public final class Samples {
  /** So that a sender cannot make one replica's samples grow without bound. */
  private static final int MAX_COUNT = 512;

  // A sample's columns: these two, and then one value for each track.
  private static final int TIME = 0;
  private static final int IS_TELEPORT = 1;
  private static final int VALUES = 2;

  private final int width;
  private double[] cells;
  private int count;

  /** The link whose clock the times are on. */
  Session session;

  public Samples(int tracks, Session session) {
    this.session = session;
    width = VALUES + tracks;
    cells = new double[4 * width];
  }

  /** Moves the samples to the clock of another server, which is ahead by so much. */
  void rebase(Session next, double millis) {
    session = next;
    for (int sample = 0; sample < count; sample++) {
      cells[sample * width + TIME] += millis;
    }
  }

  double newest(int track) {
    return cell(count - 1, VALUES + track);
  }

  /** {@code shownTime} is the time that is being drawn, which rises unless a clock has stopped. */
  public void add(double time, double[] values, boolean isTeleport, double shownTime) {
    while (count > 1 && (cell(1, TIME) <= shownTime || count == MAX_COUNT)) {
      System.arraycopy(cells, width, cells, 0, --count * width);
    }
    if (count == 1) {
      // It has been drawn standing still until now, and must set off from there.
      cells[TIME] = Math.max(cells[TIME], Math.min(shownTime, time));
    }
    if ((count + 1) * width > cells.length) {
      cells = Arrays.copyOf(cells, cells.length * 2);
    }
    int at = count++ * width;
    cells[at + TIME] = at == 0 ? time : Math.max(time, cells[at - width + TIME]);
    cells[at + IS_TELEPORT] = isTeleport ? 1 : 0;
    System.arraycopy(values, 0, cells, at + VALUES, width - VALUES);
  }

  /** {@code period} is after how much an angle repeats, or 0. */
  public double at(double time, int track, double period) {
    int next = 0;
    while (next < count && cell(next, TIME) <= time) {
      next++;
    }
    double from = cell(Math.max(0, next - 1), VALUES + track);
    if (next == 0 || next == count || cell(next, IS_TELEPORT) != 0) {
      return from;
    }
    double step = cell(next, VALUES + track) - from;
    step = period == 0 ? step : Math.IEEEremainder(step, period);
    double start = cell(next - 1, TIME);
    return Double.isFinite(step) ? from + step * (time - start) / (cell(next, TIME) - start) : from;
  }

  private double cell(int sample, int column) {
    return cells[sample * width + column];
  }
}
