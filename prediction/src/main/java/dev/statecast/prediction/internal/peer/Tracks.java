package dev.statecast.prediction.internal.peer;

import dev.statecast.internal.net.Peer;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import dev.statecast.prediction.internal.StableHash;
import dev.statecast.prediction.internal.match.Roster;
import dev.statecast.prediction.internal.match.Seat;
import dev.statecast.prediction.internal.match.StepLog;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Exchanges logs with one peer. For each track a message says how much this world has, and brings
 * what the peer lacks. A datagram repeats all of that, so a lost one needs no repair.
 */
final class Tracks {
  /** Hears of one value for the steps from {@code first} to {@code last}. */
  interface Sink {
    void take(int track, long first, long last, byte[] value);
  }

  /** With no log, it only tells the peer how much is here. */
  private record Offer(int track, long have, @Nullable StepLog log, long last) {}

  /** A track adds no more steps to a message once it has taken this many bytes. */
  private static final int TRACK_BYTES = 8 << 10;

  private static final long DISTRUST_NANOS = 5_000_000_000L;

  private final Peer peer;
  private final int kind;
  private final Map<Integer, SendWindow> windows = new HashMap<>();
  private final List<Offer> offers = new ArrayList<>();
  private long streamsUntil;
  private long sentNanos;
  private long sentNews = -1;

  Tracks(Peer peer, int kind) {
    this.peer = peer;
    this.kind = kind;
  }

  /** The last step of a track that the peer has, or {@link SendWindow#UNKNOWN}. */
  long acked(int track) {
    SendWindow window = windows.get(track);
    return window == null ? SendWindow.UNKNOWN : window.acked;
  }

  void acknowledge(int track, long have) {
    offers.add(new Offer(track, have, null, 0));
  }

  void offer(int track, long have, StepLog log, long last) {
    offers.add(new Offer(track, have, log, last));
  }

  void offer(Seat seat) {
    offer(
        seat.serial, seat.inputs.last(), seat.inputs, Math.min(seat.inputs.last(), seat.lastInput));
  }

  /**
   * Sends what has been offered if there is news, and else about once for each step.
   *
   * @param header the numbers that come before the tracks; they never fall by much
   */
  void send(WireWriter out, long nanos, int rate, long... header) {
    long news = 0;
    for (long number : header) {
      news = StableHash.of(news, number);
    }
    for (Offer offer : offers) {
      news = StableHash.of(news, offer.have + offer.last);
      SendWindow window = windows.get(offer.track);
      if (offer.log != null && window != null && window.goBackIfOverdue(offer.last, nanos, peer)) {
        streamsUntil = nanos + DISTRUST_NANOS;
      }
    }
    boolean isDue = news != sentNews || nanos - sentNanos >= 1_000_000_000 / Math.max(20, rate);
    if (isDue && peer.session.takesLooseFrame()) {
      sentNews = news;
      sentNanos = nanos;
      boolean mayBeLost = peer.session.link.maxDatagramBytes() > 0 && nanos >= streamsUntil;
      List<Offer> left = mayBeLost ? new ArrayList<>() : offers;
      if (mayBeLost) {
        sendDatagrams(out, header, offers, left);
      }
      if (!left.isEmpty()) {
        peer.session.send(write(out, header, left, /* onStream= */ true));
      }
    }
    if (windows.size() > offers.size()) {
      windows.keySet().removeIf(track -> offers.stream().noneMatch(offer -> offer.track == track));
    }
    offers.clear();
  }

  /** Reads the tracks of a message, and passes over those that are not in the roster. */
  void read(WireReader in, long nanos, Roster roster, int maxValueBytes, Sink sink) {
    while (in.hasMore()) {
      int track = in.varint();
      long have = Roster.readStep(in);
      boolean isKnown = track == Message.CHECKSUM_TRACK || roster.find(track) != null;
      if (isKnown) {
        windows.computeIfAbsent(track, same -> new SendWindow()).acknowledge(have, nanos);
      }
      long next = Roster.readStep(in);
      for (int repeats = next == 0 ? 0 : in.varint(); repeats != 0; repeats = in.varint()) {
        byte[] value = in.bytes(Math.max(Integer.BYTES, maxValueBytes));
        long first = next;
        next += Integer.toUnsignedLong(repeats);
        if (isKnown) {
          sink.take(track, first, next - 1, value);
        }
      }
    }
  }

  /** Splits the tracks among datagrams, and leaves those that fit in none. */
  private void sendDatagrams(WireWriter out, long[] header, List<Offer> some, List<Offer> left) {
    if (peer.session.sendDatagram(write(out, header, some, /* onStream= */ false))) {
      return;
    } else if (some.size() < 2) {
      left.addAll(some);
    } else {
      sendDatagrams(out, header, some.subList(0, some.size() / 2), left);
      sendDatagrams(out, header, some.subList(some.size() / 2, some.size()), left);
    }
  }

  private WireWriter write(WireWriter out, long[] header, List<Offer> some, boolean onStream) {
    int start = Message.begin(peer, out, kind);
    for (long number : header) {
      out.varint64(number);
    }
    for (Offer offer : some) {
      out.varint(offer.track);
      out.varint64(offer.have);
      SendWindow window = windows.get(offer.track);
      StepLog log = offer.log;
      long first =
          log == null || window == null ? 0 : Math.max(window.sent(onStream) + 1, log.first());
      if (log == null || window == null || first > offer.last) {
        out.varint(0);
      } else {
        long last = writeValues(out, log, first, offer.last, out.size() + TRACK_BYTES);
        window.streamed = onStream ? last : window.streamed;
      }
    }
    out.end(start);
    return out;
  }

  /** Returns the last step that it has written. */
  private static long writeValues(WireWriter out, StepLog log, long first, long last, int fullAt) {
    out.varint64(first);
    long step = first;
    while (step <= last && (step == first || out.size() < fullAt)) {
      byte[] value = log.get(step);
      long end = step + 1;
      while (end <= last && Arrays.equals(log.get(end), value)) {
        end++;
      }
      out.varint((int) (end - step));
      out.bytes(value);
      step = end;
    }
    out.varint(0);
    return step - 1;
  }
}
