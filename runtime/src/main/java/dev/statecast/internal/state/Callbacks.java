package dev.statecast.internal.state;

import dev.statecast.Connection;
import dev.statecast.DespawnReason;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.environment.InputSource;
import dev.statecast.internal.environment.Partition;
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
  public final OfPeers closed = new OfPeers("onDisconnection");
  public final OfPeers refused = new OfPeers("onRefusal");
  public final List<BiConsumer<? super Connection, String>> refusedCalls = new ArrayList<>();

  private final Environment env;

  public Callbacks(Environment env) {
    this.env = env;
  }

  /** Counts and reports a call or an event that a peer was not allowed to send. */
  public void refuseCall(Remote from, String what) {
    from.refusedCalls++;
    env.refusedCalls++;
    if (refusedCalls.isEmpty()) {
      env.warnings.add("refused a peer " + what);
    }
    for (BiConsumer<? super Connection, String> callback : List.copyOf(refusedCalls)) {
      try {
        callback.accept(from, what);
      } catch (Throwable thrown) {
        env.failures.add(from, "an onRefusedCall callback failed on " + from, thrown);
      }
    }
  }

  /** Tells the game that some actors have a new authority. {@code from} set their values. */
  public void announceHandOver(List<ActorRecord> records, @Nullable Remote from) {
    for (ActorRecord record : records) {
      // A callback may despawn an actor whose turn has yet to come.
      if (record.isPresent()) {
        handedOver.run(record, null, from);
      }
    }
  }

  /** Callbacks that are given an actor, and a detail of type {@code D}. */
  public final class ByClass<D> {
    private final String name;
    private final List<BiConsumer<Object, D>> callbacks = new ArrayList<>();

    private ByClass(String name) {
      this.name = name;
    }

    public <T> void add(Class<T> type, BiConsumer<? super T, D> callback) {
      env.checkOutside(name);
      Objects.requireNonNull(type, "type");
      Objects.requireNonNull(callback, "callback");
      callbacks.add(
          (actor, detail) -> {
            if (type.isInstance(actor)) {
              callback.accept(type.cast(actor), detail);
            }
          });
    }

    public boolean isEmpty() {
      return callbacks.isEmpty();
    }

    public void run(ActorRecord record, @Nullable D detail) {
      run(record, detail, env.failures.ifSender(record.source()));
    }

    private void run(ActorRecord record, @Nullable D detail, @Nullable InputSource from) {
      for (int i = 0, count = callbacks.size(); i < count; i++) {
        Partition outer = env.enter(record.partition());
        try {
          callbacks.get(i).accept(record.actor(), detail);
        } catch (Throwable thrown) {
          env.failures.add(from, "an " + name + " callback failed on " + record, thrown);
        } finally {
          env.partition = outer;
        }
      }
    }
  }

  /** Callbacks about connections. */
  public final class OfPeers {
    private final String name;
    private final List<Consumer<? super Connection>> callbacks = new ArrayList<>();

    public OfPeers(String name) {
      this.name = name;
    }

    public void add(Consumer<? super Connection> callback) {
      env.checkOutside(name);
      callbacks.add(Objects.requireNonNull(callback, "callback"));
    }

    public void run(Remote peer) {
      for (int i = 0, count = callbacks.size(); i < count; i++) {
        try {
          callbacks.get(i).accept(peer);
        } catch (Throwable thrown) {
          env.failures.add(peer, "an " + name + " callback failed on " + peer, thrown);
        }
      }
    }
  }
}
