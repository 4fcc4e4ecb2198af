package dev.statecast.internal.call;

import dev.statecast.internal.authority.ActorHook;
import dev.statecast.internal.net.ClientPacer;
import dev.statecast.internal.net.Congestion;
import dev.statecast.internal.net.EncodedCall;
import dev.statecast.internal.net.HeldMemory;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.ChannelSlot;
import dev.statecast.internal.state.Remote;
import dev.statecast.internal.state.Subscription;
import dev.statecast.internal.state.VisibilityFilter;
import dev.statecast.internal.wire.WireWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The calls of the current tick, in their order, until a send gives them to their peers. */
public final class Outbox implements ActorHook {
  /** A call on its way. */
  private static final class Posted {
    final long serial;
    final EncodedCall call;

    /** Null for a call to an actor's observers, until it is known who they are. */
    @Nullable List<? extends Remote> recipients;

    /** The actor, and the earlier letter to its observers. */
    @Nullable ActorRecord actor;

    @Nullable Posted earlier;

    /** The peer from which it is being passed on. */
    @Nullable Peer cameFrom;

    private Posted(long serial, EncodedCall call) {
      this.serial = serial;
      this.call = call;
    }
  }

  /** A letter's place in a recipient's queue, and in its own list of them. */
  private static final int RECIPIENT_BYTES = 12;

  /** The client whose call is being run, and so is the cause of what the game posts. */
  @Nullable Peer cause;

  /** Hears of each call that is put in a peer's queue, while traffic is being measured. */
  public @Nullable Consumer<EncodedCall> meter;

  private final Actors actors;
  private final VisibilityFilter visibility;
  private final HeldMemory memory;
  private final WireWriter scratch = new WireWriter();
  private final List<Posted> postedCalls = new ArrayList<>();
  private final Map<ActorRecord, Posted> lastToObservers = new HashMap<>();
  private long lastSerial;

  /** What has been counted for the letters' recipients. */
  private long recipientBytes;

  public Outbox(Actors actors, VisibilityFilter visibility, HeldMemory memory) {
    this.actors = actors;
    this.visibility = visibility;
    this.memory = memory;
  }

  public void post(Remote to, Call call, @Nullable CallValues values) {
    post(List.of(to), call, values);
  }

  public void post(List<? extends Remote> recipients, Call call, @Nullable CallValues values) {
    call.encoded = encode(call, values);
    post(recipients, call.encoded, /* isBroadcast= */ recipients.size() > 1);
  }

  void post(List<? extends Remote> recipients, EncodedCall call, boolean isBroadcast) {
    add(call, recipients.size()).recipients = recipients;
    Congestion worst = null;
    for (int i = 0; i < recipients.size(); i++) {
      worst = congest((Peer) recipients.get(i), call, isBroadcast, worst);
    }
    noteCaused(call, worst);
  }

  public EncodedCall encode(Call call, @Nullable CallValues values) {
    return call.encode(values, scratch);
  }

  /** Posts a call, and with an answer has that wait for the outcome. */
  public void ask(
      Peer to, String name, Call call, @Nullable CallValues values, @Nullable Answer answer) {
    if (answer == null || Requests.of(to).add(name, call, values, answer)) {
      post(to, call, values);
    }
  }

  /** Throws an exception that names a call for which the peer would close the connection. */
  void checkFits(Peer to, EncodedCall call) {
    ClientPacer pacer = to.session.pacer;
    long maxDecoded = pacer == null ? Long.MAX_VALUE : pacer.maxDecodedBytes;
    if (pacer != null && call.bytes.length > pacer.maxCallBytes()) {
      throw new IllegalArgumentException(
          "cannot send "
              + call.source
              + ": its "
              + call.bytes.length
              + " bytes are past the "
              + pacer.maxCallBytes()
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
  void postToObservers(ActorRecord actor, Call call, CallValues values, @Nullable Peer cameFrom) {
    EncodedCall encoded = encode(call, values);
    int count = 0;
    Congestion worst = null;
    for (ChannelSlot slot = actor.slots; slot != null; slot = slot.next) {
      List<Subscription> subscriptions = slot.channel.subscriptions;
      count += subscriptions.size();
      for (int i = 0; i < subscriptions.size(); i++) {
        worst = congest((Peer) subscriptions.get(i).peer, encoded, /* isBroadcast= */ true, worst);
      }
    }
    noteCaused(encoded, worst);
    Posted posted = add(encoded, count);
    posted.cameFrom = cameFrom;
    posted.actor = actor;
    posted.earlier = lastToObservers.put(actor, posted);
  }

  /**
   * Fixes who gets the calls to an actor's observers, because it is about to go or be handed over.
   */
  @Override
  public void leaving(ActorRecord actor) {
    Posted last = lastToObservers.isEmpty() ? null : lastToObservers.remove(actor);
    List<Remote> observers = last == null ? null : visibility.observers(actor);
    for (Posted posted = last; posted != null; posted = posted.earlier) {
      posted.recipients = observers;
    }
  }

  public boolean isEmpty() {
    return postedCalls.isEmpty();
  }

  public void flush() {
    for (int i = 0; i < postedCalls.size(); i++) {
      Posted posted = postedCalls.get(i);
      if (posted.recipients == null) {
        leaving(Objects.requireNonNull(posted.actor));
      }
      for (Remote recipient : Objects.requireNonNull(posted.recipients)) {
        Peer peer = (Peer) recipient;
        if (peer != posted.cameFrom && posted.serial > peer.calls.lastPostFlushed) {
          deliver(posted, peer);
        }
      }
      posted.call.release(memory);
    }
    postedCalls.clear();
    memory.addShared(-recipientBytes);
    recipientBytes = 0;
  }

  /**
   * Gives a peer that is about to close its share now, and returns whether any call waits for it.
   */
  public boolean flushTo(Peer peer) {
    for (Posted posted : List.copyOf(postedCalls)) {
      boolean isRecipient =
          posted.recipients != null
              ? posted.recipients.contains(peer)
              : observes(peer, Objects.requireNonNull(posted.actor));
      if (isRecipient && peer != posted.cameFrom) {
        deliver(posted, peer);
      }
    }
    peer.calls.lastPostFlushed = lastSerial;
    return peer.calls.bytes() > 0;
  }

  private Posted add(EncodedCall call, int recipients) {
    Posted posted = new Posted(++lastSerial, call);
    postedCalls.add(posted);
    call.retain(memory);
    recipientBytes += (long) recipients * RECIPIENT_BYTES;
    memory.addShared((long) recipients * RECIPIENT_BYTES);
    return posted;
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

  private boolean observes(Peer peer, ActorRecord actor) {
    return actor.home() == peer || (!peer.isPartner && visibility.shows(peer, actor));
  }

  private void deliver(Posted posted, Peer peer) {
    if (peer.closeReason() != null
        || (!posted.call.isReliable() && (!peer.takesFrame || isFramesBehind(peer)))
        || (posted.cameFrom != null && peer.calls.isCrowded())) {
      peer.countDropped();
      return;
    }
    peer.calls.add(posted.call);
    if (meter != null) {
      meter.accept(posted.call);
    }
    for (int i = 0; i < posted.call.named.size(); i++) {
      makeDue(posted.call.named.get(i), peer);
    }
  }

  /** Whether more of a burst waits than a whole frame could take. */
  private static boolean isFramesBehind(Peer peer) {
    ClientPacer pacer = peer.session.pacer;
    return peer.calls.hasLeftovers()
        && (peer.calls.bytes() > peer.maxFrameBytes
            || (pacer != null && peer.calls.count() > pacer.callsPerFrame));
  }

  /** A call must find the actors that it names as they are now, whatever their intervals. */
  private void makeDue(int netId, Peer peer) {
    ActorRecord record = actors.record(netId);
    if (record == null) {
      return;
    }

    for (ChannelSlot slot = record.slots; slot != null; slot = slot.next) {
      Subscription subscription = peer.subscriptionTo(slot.channel);
      if (subscription != null) {
        subscription.forced = true;
        if (subscription.backfill != null) {
          subscription.backfill.hurry(record);
        }
      }
    }
  }
}
