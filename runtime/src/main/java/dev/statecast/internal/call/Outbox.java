package dev.statecast.internal.call;

import dev.statecast.internal.authority.ActorHook;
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
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The calls of the current tick, in their order, until a send gives them to their peers. */
public final class Outbox implements ActorHook {
  /**
   * A call on its way. If it goes to the observers of an actor, its recipients are filled in late.
   * If it is being passed on, it is not sent back to where it came from.
   */
  private record Posted(
      long serial,
      EncodedCall call,
      List<? extends Remote> recipients,
      @Nullable ActorRecord observed,
      @Nullable Peer cameFrom) {}

  /** The heap of a call's place in a recipient's queue, and of the recipient's in its list. */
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
  private long lastSerial;
  private long recipientBytes;

  /** For each actor, the list of recipients that its calls share, until that is filled. */
  private final Map<ActorRecord, List<Remote>> unfilled = new HashMap<>();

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
    Congestion worst = null;
    for (int i = 0; i < recipients.size(); i++) {
      worst = congest((Peer) recipients.get(i), call, isBroadcast, worst);
    }
    add(new Posted(++lastSerial, call, recipients, null, null), recipients.size(), worst);
  }

  public EncodedCall encode(Call call, @Nullable CallValues values) {
    return call.encode(values, scratch);
  }

  /** Posts a call. If there is an answer, it is told the outcome. */
  public void ask(
      Peer to, String name, Call call, @Nullable CallValues values, @Nullable Answer answer) {
    if (answer == null || Requests.of(to).add(name, call, values, answer)) {
      post(to, call, values);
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
    List<Remote> observers = unfilled.computeIfAbsent(actor, same -> new ArrayList<>());
    add(new Posted(++lastSerial, encoded, observers, actor, cameFrom), count, worst);
  }

  /** Settles who gets the calls to an actor's observers, before it leaves its channels. */
  @Override
  public void leaving(ActorRecord actor) {
    List<Remote> observers = unfilled.isEmpty() ? null : unfilled.remove(actor);
    if (observers != null) {
      observers.addAll(visibility.watchers(actor));
      observers.removeIf(peer -> peer.isPartner);
    }
  }

  public boolean isEmpty() {
    return postedCalls.isEmpty();
  }

  public void flush() {
    for (int i = 0; i < postedCalls.size(); i++) {
      Posted posted = postedCalls.get(i);
      if (posted.observed != null) {
        leaving(posted.observed);
      }
      for (Remote recipient : posted.recipients) {
        Peer peer = (Peer) recipient;
        if (posted.serial > peer.calls.lastPostFlushed) {
          deliver(posted, peer);
        }
      }
      posted.call.release(memory);
    }
    postedCalls.clear();
    memory.addShared(-recipientBytes);
    recipientBytes = 0;
  }

  /** Queues a closing peer's share of the calls now, and returns whether any call waits for it. */
  public boolean flushTo(Peer peer) {
    for (Posted posted : List.copyOf(postedCalls)) {
      if (isFor(peer, posted)) {
        deliver(posted, peer);
      }
    }
    peer.calls.lastPostFlushed = lastSerial;
    return peer.calls.bytes() > 0;
  }

  @SuppressWarnings("ReferenceEquality") // An earlier call's filled list may be empty too.
  private boolean isFor(Peer peer, Posted posted) {
    ActorRecord actor = posted.observed;
    if (actor == null || unfilled.get(actor) != posted.recipients) {
      return posted.recipients.contains(peer);
    }
    return actor.home() == peer || (!peer.isPartner && visibility.shows(peer, actor));
  }

  private void add(Posted posted, int recipients, @Nullable Congestion worst) {
    postedCalls.add(posted);
    posted.call.retain(memory);
    recipientBytes += (long) recipients * RECIPIENT_BYTES;
    memory.addShared((long) recipients * RECIPIENT_BYTES);
    if (cause != null) {
      cause.throttle.noteCaused(posted.call.bytes.length, worst);
    }
  }

  /** Counts a call toward a recipient's backlog, and returns the most congested one so far. */
  private @Nullable Congestion congest(
      Peer to, EncodedCall call, boolean isBroadcast, @Nullable Congestion worst) {
    if (to == cause || !call.isReliable()) {
      return worst;
    }
    to.congestion.add(call.bytes.length, /* isRelayed= */ cause != null, isBroadcast);
    boolean isWorse =
        cause != null && to.congestion.excess() > (worst == null ? 0 : worst.excess());
    return isWorse ? to.congestion : worst;
  }

  private void deliver(Posted posted, Peer peer) {
    if (peer == posted.cameFrom) {
      return;
    } else if (peer.closeReason() != null
        || (!posted.call.isReliable() && (!peer.takesFrame || peer.calls.isFramesBehind()))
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

  /** A call must find the actors that it names up to date, whatever their channels' intervals. */
  private void makeDue(int netId, Peer peer) {
    ActorRecord record = actors.record(netId);
    if (record == null) {
      return;
    }
    for (ChannelSlot slot = record.slots; slot != null; slot = slot.next) {
      Subscription subscription = peer.subscriptionTo(slot.channel);
      if (subscription != null) {
        subscription.force();
      }
    }
  }
}
