package dev.statecast.prediction.internal.peer;

import dev.statecast.internal.net.Peer;
import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import dev.statecast.prediction.internal.match.Roster;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;

/** Letters of any size to and from one peer, each once and in order, as one series of bytes. */
final class Mailbox {
  /** Enough for a hello or a greeting, which is all that a stranger can have to say. */
  private static final int FIRST_LETTER_BYTES = 1 << 10;

  /** Enough for every letter but a snapshot and a desync's report. */
  static final int SMALL = 64 << 10;

  private static final int CHUNK_BYTES = 16 << 10;
  private static final int WINDOW_BYTES = 1 << 20;

  /** The longest letter that the peer may send. */
  int maxLetterBytes = FIRST_LETTER_BYTES;

  private final Peer peer;
  private final SendWindow window = new SendWindow();

  /** What has not been acknowledged, from the offset {@link #partsStart} to {@link #posted}. */
  private final Deque<byte[]> parts = new ArrayDeque<>();

  private long partsStart;
  private long posted;
  private WireWriter incoming = new WireWriter();
  private long received;
  private boolean owesAck;

  Mailbox(Peer peer) {
    this.peer = peer;
    window.acked = 0;
  }

  /** Whether the peer has ever taken a letter. */
  boolean isAnswered() {
    return window.acked > 0;
  }

  int waitingParts() {
    return parts.size();
  }

  void post(int kind, Consumer<WireWriter> content) {
    post(kind, content, new byte[0]);
  }

  /** The attachment ends the letter. It is not copied, so that many peers can share one. */
  void post(int kind, Consumer<WireWriter> content, byte[] attachment) {
    WireWriter head = new WireWriter();
    head.oneByte(kind);
    content.accept(head);
    WireWriter letter = new WireWriter();
    letter.fixed32(head.size() + attachment.length);
    letter.raw(head.array(), 0, head.size());
    parts.add(letter.toByteArray());
    parts.add(attachment);
    posted += letter.size() + attachment.length;
  }

  void send(WireWriter out, long nanos) {
    window.goBackIfOverdue(window.sent(true), nanos, peer);
    while (peer.session.takesLooseFrame()) {
      long from = window.sent(true);
      long to = Math.min(posted, Math.min(from + CHUNK_BYTES, window.acked + WINDOW_BYTES));
      if (to <= from && !owesAck) {
        return;
      }
      int start = Message.begin(peer, out, Message.MAIL);
      out.varint64(received);
      out.varint64(from);
      writeRange(out, from, to);
      out.end(start);
      peer.session.send(out);
      window.streamed = Math.max(from, to);
      owesAck = false;
    }
  }

  /** Takes a message, and returns the letters that it completes. */
  List<WireReader> read(WireReader in, long nanos) {
    window.acknowledge(Math.min(posted, Roster.readStep(in)), nanos);
    while (!parts.isEmpty() && partsStart + parts.element().length <= window.acked) {
      partsStart += parts.remove().length;
    }
    long known = received - Roster.readStep(in);
    byte[] chunk = new byte[in.remaining()];
    if (chunk.length > CHUNK_BYTES) {
      throw new MalformedException("a piece of mail is over " + CHUNK_BYTES + " bytes");
    }
    in.raw(chunk, 0, chunk.length);
    owesAck |= chunk.length > 0;
    if (known < 0 || known >= chunk.length) {
      return List.of();
    }
    incoming.raw(chunk, (int) known, chunk.length - (int) known);
    received += chunk.length - known;
    return takeLetters();
  }

  private List<WireReader> takeLetters() {
    List<WireReader> letters = new ArrayList<>();
    byte[] bytes = incoming.array();
    int end = incoming.size();
    int at = 0;
    while (end - at >= Integer.BYTES) {
      int length = new WireReader().wrap(bytes, at, Integer.BYTES).fixed32();
      if (length < 1 || length > maxLetterBytes) {
        throw new MalformedException(
            "a letter of "
                + Integer.toUnsignedString(length)
                + " bytes is past the limit of "
                + maxLetterBytes);
      } else if (end - at - Integer.BYTES < length) {
        break;
      }
      letters.add(new WireReader().wrap(bytes, at + Integer.BYTES, length));
      at += Integer.BYTES + length;
    }
    if (at > 0) {
      // The letters keep the old array.
      incoming = new WireWriter();
      incoming.raw(bytes, at, end - at);
    }
    return letters;
  }

  private void writeRange(WireWriter out, long from, long to) {
    long start = partsStart;
    for (byte[] part : parts) {
      long first = Math.max(from, start);
      long end = Math.min(to, start + part.length);
      if (first < end) {
        out.raw(part, (int) (first - start), (int) (end - first));
      }
      start += part.length;
    }
  }
}
