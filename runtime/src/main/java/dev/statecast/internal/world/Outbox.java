package dev.statecast.internal.world;

import dev.statecast.internal.wire.WireWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The calls of the current tick, in their order, until a send gives them to their peers. */
final class Outbox {
  /** A call on its way. */
  static final class Letter {
    final long serial;
    final EncodedCall call;

    /** Null for a call to an actor's observers, until it is known who they are. */
    @Nullable List<Peer> recipients;

    /** The actor, and the earlier letter to its observers. */
    @Nullable Entry actor;

    @Nullable Letter earlier;

    /** The peer from which it is being passed on. */
    @Nullable Peer cameFrom;

    private Letter(long serial, EncodedCall call) {
      this.serial = serial;
      this.call = call;
    }
  }

  /** A letter's place in a recipient's queue, and in its own list of them. */
  private static final int RECIPIENT_BYTES = 12;

  /** The client whose call is being run, and so is the cause of what the game posts. */
  @Nullable Peer cause;

  private final Engine engine;
  private final WireWriter scratch = new WireWriter();
  private final List<Letter> letters = new ArrayList<>();
  private final Map<Entry, Letter> lastToObservers = new HashMap<>();
  private long lastSerial;

  /** What has been counted for the letters' recipients. */
  private long recipientBytes;

  Outbox(Engine engine) {
    this.engine = engine;
  }

  void post(Peer to, Call call, @Nullable CallValues values) {
    post(List.of(to), call, values);
  }

  void post(List<Peer> recipients, Call call, @Nullable CallValues values) {
    call.encoded = encode(call, values);
    post(recipients, call.encoded, /* isBroadcast= */ recipients.size() > 1);
  }

  void post(List<Peer> recipients, EncodedCall call, boolean isBroadcast) {
    add(call, recipients.size()).recipients = recipients;
    Congestion worst = null;
    for (int i = 0; i < recipients.size(); i++) {
      worst = congest(recipients.get(i), call, isBroadcast, worst);
    }
    noteCaused(call, worst);
  }

  EncodedCall encode(Call call, @Nullable CallValues values) {
    return new EncodedCall(call, values, scratch);
  }

  /** Throws an exception that names a call for which the peer would close the connection. */
  void checkFits(Peer to, EncodedCall call) {
    Pace pace = to.session.pace;
    long maxDecoded = pace == null ? Long.MAX_VALUE : pace.maxDecodedBytes;
    if (pace != null && call.bytes.length > pace.maxCallBytes()) {
      throw new IllegalArgumentException(
          "cannot send "
              + call.source
              + ": its "
              + call.bytes.length
              + " bytes are past the "
              + pace.maxCallBytes()
              + " that the server takes at once; send it in parts");
    } else if (call.decodedBytes > maxDecoded) {
      throw new IllegalArgumentException(
          "cannot send "
              + call.source
              + ": decoded, it takes "
              + call.decodedBytes
              + " bytes, past the limit of "
              + maxDecoded
              + " (Limits.maxHeldBytesPerClient)");
    }
  }

  /** The observers are those of the end of the tick, so the game may place the actor afterwards. */
  void postToObservers(Entry actor, Call call, CallValues values, @Nullable Peer cameFrom) {
    EncodedCall encoded = encode(call, values);
    int count = 0;
    Congestion worst = null;
    for (Seat seat = actor.seats; seat != null; seat = seat.next) {
      List<Subscription> subscriptions = seat.channel.subscriptions;
      count += subscriptions.size();
      for (int i = 0; i < subscriptions.size(); i++) {
        worst = congest(subscriptions.get(i).peer, encoded, /* isBroadcast= */ true, worst);
      }
    }
    noteCaused(encoded, worst);
    Letter letter = add(encoded, count);
    letter.cameFrom = cameFrom;
    letter.actor = actor;
    letter.earlier = lastToObservers.put(actor, letter);
  }

  /**
   * Fixes who gets the calls to an actor's observers, because it is about to go or be handed over.
   */
  void address(Entry actor) {
    Letter last = lastToObservers.isEmpty() ? null : lastToObservers.remove(actor);
    List<Peer> observers = last == null ? null : engine.screen.observers(actor);
    for (Letter letter = last; letter != null; letter = letter.earlier) {
      letter.recipients = observers;
    }
  }

  boolean isEmpty() {
    return letters.isEmpty();
  }

  void flush() {
    for (int i = 0; i < letters.size(); i++) {
      Letter letter = letters.get(i);
      if (letter.recipients == null) {
        address(Objects.requireNonNull(letter.actor));
      }
      for (Peer peer : Objects.requireNonNull(letter.recipients)) {
        if (peer != letter.cameFrom && letter.serial > peer.calls.lastLetterFlushed) {
          deliver(letter, peer);
        }
      }
      letter.call.release(engine.memory);
    }
    letters.clear();
    engine.memory.addShared(-recipientBytes);
    recipientBytes = 0;
  }

  /**
   * Gives a peer that is about to close its share now, and returns whether any call waits for it.
   */
  boolean flushTo(Peer peer) {
    for (Letter letter : List.copyOf(letters)) {
      boolean isRecipient =
          letter.recipients != null
              ? letter.recipients.contains(peer)
              : observes(peer, Objects.requireNonNull(letter.actor));
      if (isRecipient && peer != letter.cameFrom) {
        deliver(letter, peer);
      }
    }
    peer.calls.lastLetterFlushed = lastSerial;
    return peer.calls.bytes() > 0;
  }

  private Letter add(EncodedCall call, int recipients) {
    Letter letter = new Letter(++lastSerial, call);
    letters.add(letter);
    call.retain(engine.memory);
    recipientBytes += (long) recipients * RECIPIENT_BYTES;
    engine.memory.addShared((long) recipients * RECIPIENT_BYTES);
    return letter;
  }

  /** Counts a call toward a recipient's backlog, and returns the most congested one so far. */
  private @Nullable Congestion congest(
      Peer to, EncodedCall call, boolean isBroadcast, @Nullable Congestion worst) {
    if (to == cause || !call.isReliable()) {
      return worst;
    } else if (cause == null) {
      to.congestion.addUnexplained(call.bytes.length, isBroadcast);
      return null;
    }
    to.congestion.addRelayed(call.bytes.length);
    return to.congestion.excess() > (worst == null ? 0 : worst.excess()) ? to.congestion : worst;
  }

  private void noteCaused(EncodedCall call, @Nullable Congestion worst) {
    if (cause != null) {
      cause.throttle.noteCaused(call.bytes.length, worst);
    }
  }

  private boolean observes(Peer peer, Entry actor) {
    return actor.lender() == peer || (!peer.isSibling() && engine.screen.shows(peer, actor));
  }

  private void deliver(Letter letter, Peer peer) {
    if (peer.closeReason() != null
        || (!letter.call.isReliable() && (!peer.takesFrame || isFramesBehind(peer)))
        || (letter.cameFrom != null && peer.calls.isCrowded())) {
      peer.countDropped();
      return;
    }
    peer.calls.add(letter.call);
    if (engine.probe.meters) {
      engine.probe.callQueued(letter.call);
    }
    for (int i = 0; i < letter.call.named.size(); i++) {
      makeDue(letter.call.named.get(i), peer);
    }
  }

  /** Whether more of a burst waits than a whole frame could take. */
  private static boolean isFramesBehind(Peer peer) {
    Pace pace = peer.session.pace;
    return peer.calls.hasLeftovers()
        && (peer.calls.bytes() > peer.maxFrameBytes
            || (pace != null && peer.calls.count() > pace.callsPerFrame));
  }

  /** A call must find the actors that it names as they are now, whatever their intervals. */
  private void makeDue(int netId, Peer peer) {
    Entry entry = engine.actors.entry(netId);
    if (entry == null) {
      return;
    }

    for (Seat seat = entry.seats; seat != null; seat = seat.next) {
      Subscription subscription = peer.subscriptionTo(seat.channel);
      if (subscription != null) {
        subscription.forced = true;
        if (subscription.backfill != null) {
          subscription.backfill.hurry(entry);
        }
      }
    }
  }
}
