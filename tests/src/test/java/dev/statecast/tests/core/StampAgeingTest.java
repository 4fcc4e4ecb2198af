package dev.statecast.tests.core;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.World;
import dev.statecast.internal.engine.Internals;
import dev.statecast.internal.value.Context;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.GameSchema;
import dev.statecast.tests.random.Seeds;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A world counts frames in an int, which months of running would overflow. */
class StampAgeingTest {
  private static final int AGEING_POINT = 1 << 30;

  @Seeds
  void aGameGoesOnAcrossTheAgeing(int seed) {
    try (CoreGame game = new CoreGame(seed, client -> {})) {
      for (int round = 0; round < 3; round++) {
        game.play(20);
        List<World> worlds = new ArrayList<>(game.network.clients());
        worlds.add(game.server);
        worlds.forEach(world -> context(world).stamp = AGEING_POINT - 15);

        game.play(30);
        game.addClient();
        game.settle();

        worlds.forEach(world -> assertThat(context(world).stamp).isLessThan(1000));
      }
    }
  }

  @Test
  void aWorldThatOnlyReceivesAgesToo() {
    try (TestNetwork network = new TestNetwork(GameSchema.get(), 1)) {
      World client = network.client(0);
      CoreActor actor = new CoreActor();
      int id = network.server().spawn(actor);
      context(client).stamp = AGEING_POINT - 5;

      for (int frame = 1; frame <= 10; frame++) {
        actor.x = frame;
        network.server().tick();
        client.receive();
        assertThat(client.find(id, CoreActor.class).x).isEqualTo(actor.x);
      }

      assertThat(context(client).stamp).isLessThan(1000);
    }
  }

  private static Context context(World world) {
    return Internals.engine(world).env.context;
  }
}
