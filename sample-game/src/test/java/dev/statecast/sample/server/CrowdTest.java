package dev.statecast.sample.server;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.NetworkConditions;
import dev.statecast.sample.actors.Character;
import dev.statecast.sample.actors.GameState;
import dev.statecast.sample.client.Bot;
import dev.statecast.sample.data.DataFile;
import dev.statecast.testkit.TestNetwork;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Bots in the built-in world, where all the rules meet. */
class CrowdTest {
  @Test
  @Tag("slow")
  void everyBotFollowsTheGameThroughLagAndLoss() {
    try (Game game = new Game(DataFile.builtIn(), Saves.none())) {
      TestNetwork network = game.network;
      network.setDatagrams(true);
      network.setConditions(
          NetworkConditions.perfect().withDelay(Duration.ofMillis(40)).withLoss(0.05));
      List<Bot> bots = new ArrayList<>();
      for (int round = 0; round < 6; round++) {
        bots.add(new Bot(game.dial("Bot" + round), round));
        for (int frame = 0; frame < GameState.frames(10); frame++) {
          bots.forEach(Bot::frame);
          game.realm.step();
          network.advance(GameState.FRAME_TIME);
          network.tick();
        }
        game.standStill();
        network.assertConverged();
      }
      List<Character> heroes =
          bots.stream().map(bot -> bot.client().scene().orElseThrow().hero()).toList();
      assertThat(heroes.stream().mapToInt(hero -> hero.playerState.kills).sum()).isGreaterThan(0);
    }
  }
}
