package dev.statecast.tests.types.random;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.prediction.Desync;
import dev.statecast.prediction.Match;
import dev.statecast.prediction.MatchOptions;
import dev.statecast.testkit.SyncTest;
import dev.statecast.testkit.TestNetwork;
import java.time.Duration;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Random;

/**
 * A match whose steps edit, spawn and despawn random actors. Every step is replayed, a spectator
 * comes late, and all are compared by reflection with a world that never rolls back.
 */
final class RandomMatch {
  private static final int STEPS = 40;

  private RandomMatch() {}

  static void check(CompiledProgram program, long seed) throws ReflectiveOperationException {
    program.onChange(change -> {});
    MatchOptions options =
        MatchOptions.of(60).withPlayers(1).withSeed(seed).withSpectators(1).withSecretsShared();
    try (TestNetwork network = new TestNetwork(program.schema)) {
      World plain = network.addWorld("the plain world", program.schema, WorldOptions.defaults());
      addRules(Match.host(plain, options), program);
      Match host = addRules(Match.host(network.server(), options), program);
      SyncTest sync = SyncTest.of(host);
      while (host.step() < STEPS) {
        network.advance(Duration.ofNanos(1_000_000_000 / 60));
        network.tick();
        assertThat(portrait(network.server())).isEqualTo(portrait(plain));
      }
      sync.assertInSync();

      World late = network.addWorld("the spectator", program.schema, WorldOptions.defaults());
      List<Desync> desyncs = new ArrayList<>();
      Match spectator = Match.watch(late, network.link(late, network.server()));
      spectator.onDesync(desyncs::add);
      for (int tick = 0; tick < 20; tick++) {
        network.tick();
      }
      assertThat(desyncs).isEmpty();
      assertThat(spectator.checksum(STEPS)).isEqualTo(host.checksum(STEPS));
      assertThat(portrait(late)).isEqualTo(portrait(plain));
    }
  }

  private static Match addRules(Match match, CompiledProgram program) {
    // A despawned actor may still be a key.
    IdentityHashMap<Object, Integer> netIds = new IdentityHashMap<>();
    match.onStep(
        step -> {
          Random random = step.random();
          World world = step.world();
          if (step.number() <= 3 || random.nextInt(4) == 0) {
            step.spawn(
                JavaType.of(program.actorClasses.get(random.nextInt(program.actorClasses.size())))
                    .construct());
          }
          List<Object> actors = world.all(Object.class);
          RandomEdits edits = new RandomEdits(random, actors);
          actors.forEach(actor -> netIds.put(actor, world.netId(actor)));
          edits.keyOrder = Portrait.ofReplicas(netIds::get);
          for (int i = random.nextInt(20); i > 0; i--) {
            edits.editOneProperty(actors.get(random.nextInt(actors.size())));
          }
          if (actors.size() > 4 && random.nextInt(4) == 0) {
            step.despawn(actors.get(random.nextInt(actors.size())));
          }
        });
    return match;
  }

  private static List<String> portrait(World world) {
    Portrait portrait = Portrait.ofReplicas(world::netId);
    List<String> lines = new ArrayList<>();
    for (Object actor : world.all(Object.class)) {
      for (JavaType.Slot slot : JavaType.of(actor.getClass()).slots()) {
        lines.add(
            world.netId(actor)
                + " "
                + slot.name()
                + " "
                + portrait.of(slot.type(), slot.get(actor)));
      }
    }
    return lines;
  }
}
