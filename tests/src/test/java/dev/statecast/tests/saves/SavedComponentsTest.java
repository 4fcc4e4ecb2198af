package dev.statecast.tests.saves;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.tests.saves.Saves.load;
import static dev.statecast.tests.saves.Saves.newWorld;
import static dev.statecast.tests.saves.Saves.save;
import static dev.statecast.tests.saves.Saves.spawn;

import dev.statecast.World;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.GameSchema;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SavedComponentsTest {
  private final World world = newWorld();
  private final SavedCart cart = spawn(world, new SavedCart());

  @Test
  void componentsComeBackOnceAndSecretOnesStaySecret() throws IOException {
    cart.wheel.name = "worn wheel";
    cart.dust.name = "old dust";
    try (TestNetwork network = new TestNetwork(GameSchema.get(), 1)) {
      network.settle();

      load(network.server(), save(world, cart));
      network.settle();

      network.assertConverged();
      assertThat(items(network.server())).containsExactly("worn wheel", "contraband", "new dust");
      assertThat(items(network.client(0))).containsExactly("worn wheel", "new dust");
    }
  }

  @Test
  void oneThatIsReplacedRightAfterTheLoadIsDespawned() throws IOException {
    World other = newWorld();

    load(other, save(world, cart)).root(SavedCart.class).wheel = SavedItem.named("spare");
    other.tick();

    assertThat(items(other)).containsExactly("spare", "contraband", "new dust");
  }

  @Test
  void oneThatASavedPropertyAlsoHoldsIsSaved() throws IOException {
    cart.wheel = cart.dust;
    cart.dust.name = "both";

    assertThat(load(world, save(world, cart)).root(SavedCart.class).wheel.name).isEqualTo("both");
  }

  @ParameterizedTest
  @ValueSource(strings = {"despawn", "despawn spawn", "despawnCart spawnCart"})
  void aHiddenOneStaysHiddenWhenItIsDespawnedAndPutBack(String moves) throws IOException {
    try (TestNetwork network = new TestNetwork(GameSchema.get(), 1)) {
      World server = network.server();
      String json = "{\"actors\": [{\"class\": \"SavedItem\", \"hidden\": \"SERVER_ONLY\"}]}";
      SavedCart holder = spawn(server, new SavedCart());
      holder.wheel = server.loadJson(json).root(SavedItem.class);
      network.settle();

      for (String move : moves.split(" ", -1)) {
        Object actor = move.endsWith("Cart") ? holder : holder.wheel;
        if (move.startsWith("despawn")) {
          server.despawn(actor);
        } else {
          server.spawn(actor);
        }
      }
      network.settle();

      assertThat(items(network.client(0))).containsExactly("new dust");
      server.reveal(holder.wheel);
      network.settle();
      assertThat(items(network.client(0))).hasSize(2);
    }
  }

  private static List<String> items(World world) {
    return world.all(SavedItem.class).stream().map(item -> item.name).toList();
  }
}
