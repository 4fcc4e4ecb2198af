package dev.statecast.internal.call;

import dev.statecast.Connection;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.environment.Partition;
import dev.statecast.internal.model.CallSource;
import dev.statecast.internal.model.EventSource;
import dev.statecast.internal.net.ClientPacer;
import dev.statecast.internal.net.EncodedCall;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.net.Peers;
import dev.statecast.internal.schema.CallKind;
import dev.statecast.internal.shape.AbsentActorException;
import dev.statecast.internal.state.Callbacks;
import dev.statecast.internal.state.ChannelState;
import dev.statecast.internal.state.Subscription;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Sends events and hands those that arrive to the game. A handler is what allows an event. */
public final class Events implements CallHandler {
  private final Environment env;
  private final CallValues.Scope scope;
  private final Callbacks callbacks;
  private final Peers peers;
  private final Outbox outbox;
  private final Map<CallSource, List<BiConsumer<Connection, Object>>> handlers = new HashMap<>();

  public Events(CallValues.Scope scope, Callbacks callbacks, Peers peers, Outbox outbox) {
    env = scope.env();
    this.scope = scope;
    this.callbacks = callbacks;
    this.peers = peers;
    this.outbox = outbox;
  }

  public <E> void on(Class<E> type, BiConsumer<? super Connection, ? super E> handler) {
    env.checkOutside("on");
    Objects.requireNonNull(handler, "handler");
    handlers
        .computeIfAbsent(env.schema.calls.requireEvent(type), event -> new ArrayList<>())
        .add((from, event) -> handler.accept(from, type.cast(event)));
  }

  public void send(Connection to, Object event) {
    post(List.of(peers.requireOwn(to).activeLink()), event, /* isBroadcast= */ false);
  }

  public void send(ChannelState to, @Nullable Connection except, Object event) {
    List<Peer> recipients = new ArrayList<>();
    for (Subscription subscription : to.subscriptions) {
      Peer peer = (Peer) subscription.peer;
      if (!subscription.isEnding() && !peer.isPartner && !peer.equals(except)) {
        subscription.force();
        recipients.add(peer);
      }
    }
    post(recipients, event, /* isBroadcast= */ true);
  }

  public void sendToAll(@Nullable Connection except, Object event) {
    List<Peer> recipients = peers.connectionsHere();
    recipients.remove(except);
    recipients.replaceAll(Peer::activeLink);
    post(recipients, event, /* isBroadcast= */ true);
  }

  public void sendToServer(Object event) {
    List<Peer> recipients = new ArrayList<>(peers.all);
    recipients.removeIf(peer -> !peer.dialled || peer.isPartner || peer.activeLink() != peer);
    if (recipients.isEmpty()) {
      env.droppedCalls++;
    }
    post(recipients, event, /* isBroadcast= */ false);
  }

  @Override
  public void deliver(Peer from, Call call, @Nullable CallValues values) {
    if (values == null) {
      from.countDropped();
      return;
    }
    List<BiConsumer<Connection, Object>> listeners = handlers.get(values.source);
    if (listeners == null) {
      callbacks.refuseCall(from, "the event " + values.source + ", which has no handler here");
      return;
    }
    Object event;
    try {
      event = ((EventSource<?>) values.source).build(values.fields());
    } catch (AbsentActorException e) {
      from.countDropped();
      return;
    } catch (Throwable thrown) {
      from.blame("cannot build the event " + values.source, thrown);
      return;
    }
    for (int i = 0, count = listeners.size(); i < count; i++) {
      try {
        listeners.get(i).accept(from.publicConnection(), event);
      } catch (Throwable thrown) {
        env.failures.add(
            from, "a handler of " + values.source + " from " + from + " failed", thrown);
      }
    }
  }

  private void post(List<Peer> addressees, Object event, boolean isBroadcast) {
    EventSource<?> source =
        env.schema.calls.requireEvent(Objects.requireNonNull(event, "event").getClass());
    List<Peer> recipients = env.partition == null ? addressees : withinReach(addressees, source);
    CallValues values = new CallValues(scope, source).capture(to -> source.read(event, to));
    Call call = new Call(CallKind.EVENT);
    call.number = env.schema.calls.numberOf(source);
    call.values = values.encode();
    EncodedCall encoded = outbox.encode(call, values);
    for (int i = 0; i < recipients.size(); i++) {
      ClientPacer pacer = recipients.get(i).session.pacer;
      if (pacer != null) {
        pacer.checkFits(source, encoded.bytes.length, encoded.decodedBytes);
      }
    }
    outbox.post(recipients, encoded, isBroadcast);
  }

  /** A partition's code may still hold a connection that has gone on to another. */
  private List<Peer> withinReach(List<Peer> addressees, CallSource event) {
    List<Peer> recipients = new ArrayList<>(addressees.size());
    for (Peer peer : addressees) {
      if (Partition.reaches(env.partition, peer.partition)) {
        recipients.add(peer);
      } else {
        peer.countDropped();
        env.warnings.add("dropped the event " + event + ": its recipient plays elsewhere");
      }
    }
    return recipients;
  }
}
