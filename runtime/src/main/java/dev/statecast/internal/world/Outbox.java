package dev.statecast.internal.world;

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
    final Call call;
    final @Nullable CallValues values;

    /** Null for a call to an actor's observers, until it is known who they are. */
    @Nullable List<Peer> recipients;

    /** The actor, and the earlier letter to its observers. */
    @Nullable Entry actor;

    @Nullable Letter earlier;

    /** The peer from which it is being passed on. */
    @Nullable Peer cameFrom;

    private Letter(long serial, Call call, @Nullable CallValues values) {
      this.serial = serial;
      this.call = call;
      this.values = values;
    }

    boolean isReliable() {
      return values == null || values.source.reliable;
    }
  }

  private final Engine engine;
  private final List<Letter> letters = new ArrayList<>();
  private final Map<Entry, Letter> lastToObservers = new HashMap<>();
  private long lastSerial;

  Outbox(Engine engine) {
    this.engine = engine;
  }

  void post(Peer to, Call call, @Nullable CallValues values) {
    post(List.of(to), call, values);
  }

  void post(List<Peer> recipients, Call call, @Nullable CallValues values) {
    Letter letter = new Letter(++lastSerial, call, values);
    letter.recipients = recipients;
    letters.add(letter);
  }

  /** The observers are those of the end of the tick, so the game may place the actor afterwards. */
  void postToObservers(Entry actor, Call call, CallValues values, @Nullable Peer cameFrom) {
    Letter letter = new Letter(++lastSerial, call, values);
    letter.cameFrom = cameFrom;
    letter.actor = actor;
    letter.earlier = lastToObservers.put(actor, letter);
    letters.add(letter);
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
    }
    letters.clear();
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

  private boolean observes(Peer peer, Entry actor) {
    return actor.lender() == peer || (!peer.isSibling() && engine.screen.shows(peer, actor));
  }

  private void deliver(Letter letter, Peer peer) {
    if (peer.closeReason() != null
        || (!peer.takesFrame && !letter.isReliable())
        || (letter.cameFrom != null && peer.calls.isCrowded())) {
      peer.countDropped();
      return;
    }
    int before = peer.calls.bytes();
    peer.calls.add(letter.call, letter.isReliable());
    if (engine.probe.meters) {
      engine.probe.callQueued(letter.values, peer.calls.bytes() - before);
    }
    makeDue(letter.call.netId, peer);
    for (int i = 0; letter.values != null && i < letter.values.named.size(); i++) {
      makeDue(letter.values.named.get(i), peer);
    }
  }

  /** A call must find the actors that it names as they are now, whatever their intervals. */
  private void makeDue(int netId, Peer peer) {
    Entry entry = engine.actors.entry(netId);
    if (entry == null) {
      return;
    }
    peer.calls.named.add(netId);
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
