package dev.statecast.tests.core;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.NetId;
import dev.statecast.World;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Plays a {@link CoreGame}, notes what the server's actors were at the end of each tick, and holds
 * each client to that, in every callback and after every tick.
 */
final class History {
  /** What of an actor is compared. It is given what turns a reference into a serial number. */
  interface Aspect {
    Object of(CoreActor actor, Function<CoreActor, Object> serial);
  }

  private final Aspect aspect;
  private final Map<Integer, Map<Float, Object>> byFrame = new HashMap<>();
  private int checksInCallbacks;

  private History(Aspect aspect) {
    this.aspect = aspect;
  }

  static void assertClientsOnlySeeWholeTicks(int seed, Aspect aspect) {
    History history = new History(aspect);
    try (CoreGame game = new CoreGame(seed, history::watch)) {
      for (int frame = 0; frame < 120; frame++) {
        game.move();
        game.server.tick();
        history.byFrame.put(game.clock.frame, history.look(game.server));
        for (World client : game.network.clients()) {
          client.tick();
          history.check(client, /* inCallback= */ false);
        }
      }
    }
    assertThat(history.checksInCallbacks).isGreaterThan(100);
  }

  private void watch(World client) {
    Consumer<Object> check = any -> check(client, /* inCallback= */ true);
    client.onSpawn(Object.class, check);
    client.onUpdate(Object.class, check);
    client.onDespawn(Object.class, check);
    client.onSpawn(CoreHero.class, hero -> hero.onHealth = check::accept);
  }

  private void check(World client, boolean inCallback) {
    CoreSoldier clock = client.find(NetId.of(1, 1), CoreSoldier.class);
    if (clock == null) {
      assertThat(client.all(Object.class)).isEmpty();
    } else if (inCallback) {
      // Those that the frame removes are still there.
      assertThat(look(client)).containsAtLeastEntriesIn(byFrame.get(clock.frame));
      checksInCallbacks++;
    } else {
      assertThat(look(client)).containsExactlyEntriesIn(byFrame.get(clock.frame));
    }
  }

  private Map<Float, Object> look(World world) {
    Map<Float, Object> view = new HashMap<>();
    for (CoreActor actor : world.all(CoreActor.class)) {
      // The server's own fields may keep a despawned actor; a replica's may not.
      Function<CoreActor, Object> serial =
          target ->
              target == null || (world.isMine(actor) && !world.isMine(target))
                  ? null
                  : List.of(target.y, world.netId(target));
      view.put(actor.y, aspect.of(actor, serial));
    }
    return view;
  }
}
