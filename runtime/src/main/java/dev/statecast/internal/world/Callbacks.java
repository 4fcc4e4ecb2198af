package dev.statecast.internal.world;

import dev.statecast.Connection;
import dev.statecast.DespawnReason;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The game's callbacks. One that throws is reported, and the others still run. */
public final class Callbacks {
  public final ByClass<Void> spawned = new ByClass<>("onSpawn");
  public final ByClass<Void> updated = new ByClass<>("onUpdate");
  public final ByClass<DespawnReason> despawned = new ByClass<>("onDespawn");
  public final ByClass<Void> handedOver = new ByClass<>("onHandOver");
  public final OfPeers opened = new OfPeers("onConnection");
  final OfPeers guests = new OfPeers("onGuest");
  public final OfPeers closed = new OfPeers("onDisconnection");
  public final OfPeers refused = new OfPeers("onRefusal");
  public final List<BiConsumer<? super Connection, String>> refusedCalls = new ArrayList<>();

  private final Failures failures;

  Callbacks(Failures failures) {
    this.failures = failures;
  }

  /** A callback may despawn an actor whose turn has yet to come. */
  void announceHandOver(List<Entry> entries) {
    announceHandOver(entries, null);
  }

  /**
   * @param from the peer whose values they hold
   */
  void announceHandOver(List<Entry> entries, @Nullable Peer from) {
    for (Entry entry : entries) {
      if (entry.isPresent()) {
        handedOver.run(entry, null, from);
      }
    }
  }

  /**
   * Callbacks about actors.
   *
   * @param <D> what a callback is told besides the actor
   */
  public final class ByClass<D> {
    private final String name;
    private final List<BiConsumer<Object, D>> callbacks = new ArrayList<>();

    private ByClass(String name) {
      this.name = name;
    }

    public <T> void add(Class<T> type, BiConsumer<? super T, D> callback) {
      Objects.requireNonNull(type, "type");
      Objects.requireNonNull(callback, "callback");
      callbacks.add(
          (actor, detail) -> {
            if (type.isInstance(actor)) {
              callback.accept(type.cast(actor), detail);
            }
          });
    }

    boolean isEmpty() {
      return callbacks.isEmpty();
    }

    void run(Entry entry, @Nullable D detail) {
      run(entry, detail, failures.senderOf(entry));
    }

    private void run(Entry entry, @Nullable D detail, @Nullable Peer from) {
      for (int i = 0, count = callbacks.size(); i < count; i++) {
        try {
          callbacks.get(i).accept(entry.actor(), detail);
        } catch (Throwable thrown) {
          failures.add(from, "an " + name + " callback failed on " + entry, thrown);
        }
      }
    }
  }

  /** Callbacks about connections. */
  public final class OfPeers {
    private final String name;
    private final List<Consumer<? super Connection>> callbacks = new ArrayList<>();

    private OfPeers(String name) {
      this.name = name;
    }

    public void add(Consumer<? super Connection> callback) {
      callbacks.add(Objects.requireNonNull(callback, "callback"));
    }

    void run(Peer peer) {
      for (int i = 0, count = callbacks.size(); i < count; i++) {
        try {
          callbacks.get(i).accept(peer);
        } catch (Throwable thrown) {
          failures.add(peer, "an " + name + " callback failed on " + peer, thrown);
        }
      }
    }
  }
}
