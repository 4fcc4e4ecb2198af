package dev.statecast.prediction.internal.authority;

import dev.statecast.internal.authority.ActorHook;
import dev.statecast.internal.engine.Engine;
import dev.statecast.internal.environment.Partition;
import dev.statecast.internal.net.Peers;
import dev.statecast.internal.placement.Placement;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Remote;
import dev.statecast.prediction.internal.NetIdLists;
import dev.statecast.prediction.internal.Parts;
import dev.statecast.prediction.internal.RunningStep;
import dev.statecast.prediction.internal.rewind.Rewinder;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A step that counts. */
final class AuthorityStep extends RunningStep implements ActorHook {
  long idleSteps;
  private final Engine engine;
  private final Rewinder rewinder;
  private final List<Player> players;

  /** The client whose input is being run. */
  private @Nullable Player sender;

  /** Where the actor that is being stepped was and whose, once it has despawned. */
  private @Nullable Placement lastPlacement;

  private @Nullable Remote lastOwner;

  AuthorityStep(Parts parts, Rewinder rewinder, List<Player> players) {
    super(parts);
    engine = parts.engine;
    this.rewinder = rewinder;
    this.players = players;
  }

  void runNext(Drive drive, Player player) {
    byte[][] inputs = drive.takeNext();
    // An earlier method of this step may have given the actor away, or closed its owner.
    if (drive.record.owner() == player.peer && player.peer.isOpen()) {
      sender = player;
      try {
        run(drive.record, drive.nextStep(), inputs, player.peer);
      } finally {
        sender = null;
      }
    }
  }

  void runIdle(Drive drive) {
    idleSteps++;
    run(drive.record, drive.nextStep(), null, null);
  }

  @Override
  protected boolean mayStep(ActorRecord record) {
    if (!record.isWrittenHere() || env.isClosed || !Partition.runs(record.partition())) {
      return false;
    } else if (record.dormant) {
      engine.dormancy.markAwake(record);
    }
    return true;
  }

  @Override
  public boolean isReplay() {
    return false;
  }

  @Override
  public boolean isAuthority() {
    return true;
  }

  @Override
  public void once(Runnable effect) {
    checkRunning();
    effect.run();
  }

  @Override
  public void spawn(Object actor) {
    checkRunning();
    ActorRecord spawner = stepped;
    Placement placement =
        spawner == null
            ? null
            : spawner.isPresent() ? engine.placements.of(spawner.root()) : lastPlacement;
    ActorRecord record =
        engine.authority.spawn(
            actor, placement == null ? engine.channels.global(env.partition) : null);
    if (placement != null) {
      engine.placements.apply(placement, record);
    }
    engine.components.update(record);
    if (spawner != null && sender != null) {
      report(sender, record, spawner);
    } else if (spawner != null && !methods.takesInput(spawner.model())) {
      for (Player player : playersHere()) {
        if (player.isSimulating
            && (player.predicts(spawner) || (!spawner.isPresent() && lastOwner == player.peer))) {
          report(player, record, spawner);
        }
      }
    }
  }

  @Override
  public void despawning(ActorRecord top) {
    if (stepped != null && stepped.isPresent() && stepped.root() == top.root()) {
      lastPlacement = engine.placements.of(top.root());
      lastOwner = top.owner();
    }
  }

  @Override
  public void despawn(Object actor) {
    checkRunning();
    ActorRecord record = engine.actors.recordOf(actor);
    // Another server's actor is that server's to despawn, as it is a client's server's.
    if (record == null || record.replica == null || record.isDelegated) {
      engine.authority.despawn(actor);
    }
  }

  @Override
  public <T> @Nullable T rewind(Supplier<@Nullable T> query) {
    checkRunning();
    return sender != null && sender.claimsView() ? rewinder.rewind(sender, query) : query.get();
  }

  private List<Player> playersHere() {
    if (env.partition == null) {
      return players;
    }
    List<Player> found = new ArrayList<>();
    Peers.in(env.partition).forEach(peer -> found.add(peer.get(Player.KEY)));
    found.removeIf(Objects::isNull);
    return found;
  }

  private static void report(Player player, ActorRecord record, ActorRecord spawner) {
    if (player.spawned.size() < NetIdLists.MAX_ACTORS) {
      player.spawned.add(record);
      player.unreported.add(new Player.Spawn(record, spawner, player.lastInput));
      player.peer.noteAlreadyHeld(record);
    }
  }
}
