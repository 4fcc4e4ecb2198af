package dev.statecast.internal.world;

import dev.statecast.Channel;
import dev.statecast.Connection;
import dev.statecast.internal.model.CallSource;
import dev.statecast.internal.model.EventSource;
import dev.statecast.internal.shape.AbsentActorException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Sends events and hands those that arrive to the game. A handler is what allows an event. */
public final class Events {
  private final Engine engine;
  private final Map<CallSource, List<BiConsumer<Connection, Object>>> handlers = new HashMap<>();

  Events(Engine engine) {
    this.engine = engine;
  }

  public <E> void on(Class<E> type, BiConsumer<? super Connection, ? super E> handler) {
    Objects.requireNonNull(handler, "handler");
    handlers
        .computeIfAbsent(engine.schema.calls.requireEvent(type), event -> new ArrayList<>())
        .add((from, event) -> handler.accept(from, type.cast(event)));
  }

  public void send(Connection to, Object event) {
    post(List.of(engine.network.requireOwn(to).route()), event, /* isBroadcast= */ false);
  }

  public void send(Channel to, @Nullable Connection except, Object event) {
    List<Peer> recipients = new ArrayList<>();
    for (Subscription subscription : engine.directory.requireOpen(to).subscriptions) {
      if (!subscription.ending
          && !subscription.peer.isSibling()
          && !subscription.peer.equals(except)) {
        subscription.forced = true;
        recipients.add(subscription.peer);
      }
    }
    post(recipients, event, /* isBroadcast= */ true);
  }

  public void sendToAll(@Nullable Connection except, Object event) {
    List<Peer> recipients = engine.network.connections();
    recipients.remove(except);
    recipients.replaceAll(Peer::route);
    post(recipients, event, /* isBroadcast= */ true);
  }

  public void sendToServer(Object event) {
    List<Peer> recipients = new ArrayList<>(engine.network.peers);
    recipients.removeIf(peer -> !peer.dialled || peer.isSibling() || peer.route() != peer);
    if (recipients.isEmpty()) {
      engine.droppedCalls++;
    }
    post(recipients, event, /* isBroadcast= */ false);
  }

  /**
   * @param values null if the schema lacks the event
   */
  void deliver(Peer from, @Nullable CallValues values) {
    if (values == null) {
      from.countDropped();
      return;
    }
    List<BiConsumer<Connection, Object>> waiting = handlers.get(values.source);
    if (waiting == null) {
      from.refuse("the event " + values.source + ", which has no handler here");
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
    for (int i = 0, count = waiting.size(); i < count; i++) {
      try {
        waiting.get(i).accept(from.face(), event);
      } catch (Throwable thrown) {
        engine.failures.add(
            from, "a handler of " + values.source + " from " + from + " failed", thrown);
      }
    }
  }

  private void post(List<Peer> recipients, Object event, boolean isBroadcast) {
    EventSource<?> source =
        engine.schema.calls.requireEvent(Objects.requireNonNull(event, "event").getClass());
    CallValues values = new CallValues(engine, source).capture(to -> source.read(event, to));
    Call call = new Call(Call.Kind.EVENT);
    call.number = engine.schema.calls.numberOf(source);
    call.values = values.encode();
    EncodedCall encoded = engine.outbox.encode(call, values);
    for (int i = 0; i < recipients.size(); i++) {
      engine.outbox.checkFits(recipients.get(i), encoded);
    }
    engine.outbox.post(recipients, encoded, isBroadcast);
  }
}
