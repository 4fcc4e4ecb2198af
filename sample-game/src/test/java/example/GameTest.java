package example;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.World;
import dev.statecast.testkit.TestNetwork;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class GameTest {
  @Test
  void twoPlayersMoveAndChat() {
    try (TestNetwork network = new TestNetwork(GameSchema.get(), 2)) {
      Server.addRules(network.server());
      World first = network.client(0);
      List<String> secondScreen = new ArrayList<>();
      Client.watch(first, line -> {});
      Client.watch(network.client(1), secondScreen::add);
      network.settle();

      Player me = first.all(Player.class).stream().filter(first::isOwned).findAny().orElseThrow();
      Client.obey(first, me, "e");
      Client.obey(first, me, "hello");
      network.settle();

      assertThat(secondScreen).containsAtLeast("Player 2 is at 1, 0", "Player 2: hello");
      network.assertConverged();
    }
  }
}
