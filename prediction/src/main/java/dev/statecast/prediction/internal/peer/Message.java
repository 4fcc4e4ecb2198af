package dev.statecast.prediction.internal.peer;

import dev.statecast.internal.net.Peer;
import dev.statecast.internal.schema.WireNumbers.FrameField;
import dev.statecast.internal.wire.WireWriter;

/**
 * The first byte of a frame's field for matches. The protocol's reference has what follows each.
 */
final class Message {
  /** Raised whenever peers could no longer play with those from before. */
  static final int VERSION = 1;

  static final int MAIL = 0;
  static final int LOG = 1;
  static final int HINTS = 2;

  // The first byte of each letter in the mail.
  static final int HELLO = 0;
  static final int WELCOME = 1;
  static final int ROSTER = 2;
  static final int LEAVE = 3;
  static final int GOODBYE = 4;
  static final int REPORT = 5;
  static final int GREETING = 6;
  static final int FOLLOW = 7;
  static final int RESIGN = 8;
  static final int DONE = 9;
  static final int LINKED = 10;

  /** Any other track has a seat's serial. */
  static final int CHECKSUM_TRACK = 0;

  private Message() {}

  /** Starts a frame that has only one message. Pass the result to {@link WireWriter#end}. */
  static int begin(Peer to, WireWriter out, int kind) {
    to.session.startLooseFrame(out);
    int start = out.beginField(FrameField.MATCH);
    out.oneByte(kind);
    return start;
  }
}
