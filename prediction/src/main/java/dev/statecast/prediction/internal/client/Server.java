package dev.statecast.prediction.internal.client;

import dev.statecast.internal.net.Peer;
import dev.statecast.internal.util.IntList;
import java.util.ArrayList;
import java.util.List;

/** One server that this world has dialled: its latest report, and what this world drew of it. */
final class Server {
  private static final long FIRST_STREAM_NANOS = 5_000_000_000L;
  private static final long LONGEST_STREAM_NANOS = 80_000_000_000L;

  final Peer peer;
  final Report report;
  final DrawnTime drawn;
  final StreamMark mark = new StreamMark();

  /** For each step of the window, the server's time that was drawn; 0 for none. */
  long[] views;

  /** As listed for this tick: the tracks of its actors, and the other actors to report on. */
  final List<InputTrack> tracks = new ArrayList<>();

  final IntList wanted = new IntList();

  /** The actors that it has been asked to report on, since this step. */
  private final IntList watched = new IntList();

  private long watchedSince;

  /** Whether the report has yet to be compared with the predictions. */
  boolean hasNews;

  boolean hasReported;
  long reportedNanos;

  /** Whether any actor of it takes inputs or is to be predicted. If not, it is sent nothing. */
  boolean isInUse;

  /** The last step that it has run, or else the one before it came into use. */
  long confirmed;

  long confirmedNanos;

  /** Until then inputs take the stream. The next such time is twice as long. */
  private long streamUntilNanos;

  private long streamNanos = FIRST_STREAM_NANOS;

  Server(Peer peer, Report report, DrawnTime drawn, int window) {
    this.peer = peer;
    this.report = report;
    this.drawn = drawn;
    views = new long[window];
  }

  /**
   * Notes the actors that it is asked to report on, and returns whether it is sure to know them.
   */
  boolean knowsWatched(long now) {
    boolean isSame = watched.size() == wanted.size();
    for (int i = 0; isSame && i < wanted.size(); i++) {
      isSame = watched.get(i) == wanted.get(i);
    }
    if (!isSame) {
      watched.truncate(0);
      for (int i = 0; i < wanted.size(); i++) {
        watched.add(wanted.get(i));
      }
      watchedSince = now;
    }
    return hasReported && report.lastInput >= watchedSince && wanted.size() > 0;
  }

  /** False for a while once no input has been confirmed for so long, as behind a firewall. */
  boolean trustsDatagrams(long patienceNanos) {
    long now = peer.env.nowNanos;
    if (now >= streamUntilNanos && now - confirmedNanos > patienceNanos) {
      streamUntilNanos = now + streamNanos;
      streamNanos = Math.min(2 * streamNanos, LONGEST_STREAM_NANOS);
    }
    return now >= streamUntilNanos;
  }

  /** The server's own count for one of this world's steps. */
  long numberOf(long step) {
    return report.step + step - confirmed;
  }
}
