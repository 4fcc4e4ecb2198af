package dev.statecast.prediction.internal.client;

import dev.statecast.internal.net.Peer;

/** One server that this world has dialled: its latest report, and what this world drew of it. */
final class Server {
  final Peer peer;
  final Report report;
  final StreamMark mark = new StreamMark();

  /** For each step of the window, the server's time that was drawn; 0 for none. */
  final long[] views;

  /** Whether the report has yet to be compared with the predictions. */
  boolean hasNews;

  boolean hasReported;
  long reportedNanos;

  /** Whether any actor of it takes inputs or is to be predicted. If not, it is sent nothing. */
  boolean isInUse;

  /** The last step that it has run, or else the one before it came into use. */
  long confirmed;

  long confirmedNanos;

  /** Until then inputs take the stream, since datagrams have gone unanswered. */
  long distrustsDatagramsUntilNanos;

  Server(Peer peer, Report report, int window) {
    this.peer = peer;
    this.report = report;
    views = new long[window];
  }

  /** The server's own count for one of this world's steps. */
  long numberOf(long step) {
    return report.step + step - confirmed;
  }
}
