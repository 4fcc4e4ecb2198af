package dev.statecast.channeld;

/**
 * How much of a link may be on its way. The gateway blocks a whole channel once one subscriber's
 * socket is full, so a sender stops well before that. Both ends count the same cost. The {@link
 * Quota} does likewise for the number of messages.
 */
final class Window {
  /** A sender starts nothing new while this much is unacknowledged. */
  static final int BYTES = 128 << 10;

  /** A dialler acknowledges after this much. */
  static final int DIALLER_ACK_BYTES = BYTES / 8;

  /** A server does so rarely, so that no more than two of them wait for a stalled dialler. */
  static final int SERVER_ACK_BYTES = BYTES / 2;

  /** Messages are cut to this. */
  static final int PIECE_BYTES = 16 << 10;

  /** What each piece and each message costs beside its bytes, so that tiny ones are bounded too. */
  static final int OVERHEAD = 64;

  /** A dialler passes the window by one piece at most. */
  static final int MAX_FROM_DIALLER = 2 * BYTES;

  /** A server may pass it by a frame as large as the window, in many broadcasts. */
  static final int MAX_FROM_SERVER = 8 * BYTES;

  private Window() {}
}
