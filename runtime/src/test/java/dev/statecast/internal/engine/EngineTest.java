package dev.statecast.internal.engine;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.Connection;
import dev.statecast.World;
import dev.statecast.internal.state.Heroes;
import dev.statecast.internal.state.Heroes.Hero;
import dev.statecast.internal.tick.Core;
import java.net.URI;
import org.junit.jupiter.api.Test;

class EngineTest {
  @Test
  void aClosedWorldRefusesWorkButCanBeRead() {
    World world = new World(Heroes.SCHEMA);
    Hero hero = new Hero();
    int netId = world.spawn(hero);
    Engine engine = Internals.engine(world);

    world.close();

    assertThrows(IllegalStateException.class, engine::open);
    assertThat(engine.actors.find(netId)).isSameInstanceAs(hero);
  }

  @Test
  void aPeerTakesALoanOnlyIfTheFeatureIsInstalled() {
    Core bare = Heroes.newCore();
    try (World server = new World(Heroes.SCHEMA);
        World client = new World(Heroes.SCHEMA)) {
      String address = server.listen("mem://engine-test");
      client.connect(address);
      bare.network.connect(URI.create(address), "");
      tick(server, client, bare);
      assertThat(server.connections()).hasSize(2);
      for (Connection connection : server.connections()) {
        Hero hero = new Hero();
        server.spawn(hero);
        server.handOver(hero, connection);
      }

      tick(server, client, bare);

      assertThat(client.all(Hero.class).stream().filter(client::isMine).count()).isEqualTo(1);
      assertThat(bare.actors.all(Hero.class)).hasSize(2);
      assertThat(bare.actors.all(Hero.class).stream().filter(bare.actors::isMine).count())
          .isEqualTo(0);
    } finally {
      bare.loop.close();
    }
  }

  private static void tick(World server, World client, Core bare) {
    for (int i = 0; i < 4; i++) {
      server.tick();
      client.tick();
      bare.loop.tick(true, true);
    }
  }
}
