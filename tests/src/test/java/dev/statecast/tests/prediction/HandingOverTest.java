package dev.statecast.tests.prediction;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.ClusterPlan;
import dev.statecast.Grid;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.prediction.Simulation;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.GameSchema;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A hero in mid-jump changes its owner, its link or its server. */
class HandingOverTest {
  @Test
  void aNewOwnerTakesOverAndTheOldOnesInputsDoNotCount() {
    try (Match match = new Match()) {
      World heir = match.network.addClient();
      Simulation onHeir = Simulation.of(heir, 60);
      onHeir.input(Pad.class, () -> new Pad(0, false, false, -1));
      Jumper hero = match.own(new Jumper());
      match.press(Pad.JUMP);
      match.pad = () -> new Pad(1, false, false, 1);
      match.playUntil(() -> hero.y > 1);

      match.server.setOwner(hero, match.network.connectionTo(heir));
      hero.serials.clear();
      match.play(120);

      assertThat(Set.copyOf(hero.serials)).containsExactly(-1);
      assertThat(match.onClient.isPredicted(match.copy(hero))).isFalse();
      assertThat(match.onClient.corrections() + onHeir.corrections()).isEqualTo(0);
      match.network.assertConverged();
    }
  }

  @Test
  void inputsFromAnEarlierOwnershipDoNotCount() {
    try (Match match = new Match()) {
      Jumper hero = match.own(new Jumper());
      match.pad = Match.randomPad(1);
      match.play(60);

      match.server.setOwner(hero, null);
      match.play(1);
      match.server.setOwner(hero, match.network.connectionTo(match.client));
      int sent = match.copy(hero).serials.size();
      hero.serials.clear();
      match.play(60);

      assertThat(hero.serials.get(0)).isGreaterThan(sent);
      assertThat(match.onClient.corrections()).isAtMost(1);
    }
  }

  @ParameterizedTest
  @CsvSource({"0,false", "0,true", "3000,false", "3000,true"})
  void aLinkResumes(int outageMillis, boolean datagrams) {
    WorldOptions options = WorldOptions.defaults().withResumeGrace(Duration.ofSeconds(10));
    try (Match match = new Match(Match.lag(150), options)) {
      match.network.setDatagrams(datagrams);
      Jumper hero = match.own(new Jumper());
      match.press(Pad.JUMP);
      match.pad = Match.randomPad(4);
      match.playUntil(() -> hero.y > 1);

      match.network.failDialling(match.client, Duration.ofMillis(outageMillis));
      match.network.cut(match.client);
      match.play(600);
      assertThat(match.onClient.inputBuffer()).isLessThan(8.0);
      match.pad = () -> Pad.REST;
      match.play(120);

      int sent = match.copy(hero).serials.size();
      assertThat(hero.serials).isInStrictOrder();
      assertThat(hero.serials.size() == sent).isEqualTo(outageMillis == 0);
      assertThat(match.onServer.idleSteps() == 0).isEqualTo(outageMillis == 0);
      assertThat(match.onClient.corrections()).isAtMost(1);
      assertThat(match.copy(hero).x).isEqualTo(hero.x);
    }
  }

  @Test
  void aLentHeroTakesItsBorrowersInputAndIsPredictedAgainAfterwards() {
    try (Match match = new Match()) {
      match.client.accept(Jumper.class);
      Jumper hero = match.own(new Jumper());
      Jumper mine = match.copy(hero);

      match.server.handOver(hero, match.network.connectionTo(match.client));
      match.playUntil(() -> match.client.isMine(mine));
      match.press(Pad.RIGHT);
      match.server.recall(hero);
      match.playUntil(() -> match.onClient.isPredicted(mine));
      match.press(Pad.RIGHT);
      match.play(60);

      assertThat(hero.x).isWithin(0.03f).of(2 * Jumper.STRIDE);
      assertThat(mine.x).isEqualTo(hero.x);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aHeroCrossesBetweenServers(boolean datagrams) {
    try (TestNetwork network =
        new TestNetwork(GameSchema.get(), WorldOptions.defaults().withConnectionId(1))) {
      World west = network.server();
      World east =
          network.addWorld("east", GameSchema.get(), WorldOptions.defaults().withConnectionId(2));
      ClusterPlan plan =
          ClusterPlan.withSecret("sixteen characters")
              .withServer(1, network.address(west))
              .withServer(2, network.address(east))
              .withRegion(1, "land", -100, -100, 10, 100)
              .withRegion(2, "land", 10, -100, 100, 100)
              .withSight(10);
      List<World> servers = List.of(west, east);
      servers.forEach(server -> server.join(plan));
      network.settle();
      World client = network.addClient();
      network.settle();
      network.setDatagrams(datagrams);
      network.setConditions(Match.lag(150).withJitter(Duration.ofMillis(20)));
      List<Integer> run = new ArrayList<>();
      List<Long> numbers = new ArrayList<>();
      int[] crossings = {0};
      for (World server : servers) {
        Grid land = server.grid("land", 10);
        server.onHandOver(Jumper.class, hero -> crossings[0] += server.isMine(hero) ? 1 : 0);
        Simulation.of(server, 60)
            .onStep(
                step -> {
                  for (Jumper hero : server.all(Jumper.class)) {
                    if (server.isMine(hero)) {
                      land.place(hero, hero.x, 0);
                    }
                  }
                });
      }
      Simulation onClient = Simulation.of(client, 60);
      int[] serial = {0};
      onClient.input(
          Pad.class, () -> new Pad(++serial[0] / 240 % 2 == 0 ? 1 : -1, true, false, serial[0]));
      Jumper first = new Jumper();
      west.spawn(first);
      west.setOwner(first, network.connectionTo(client));

      for (int frame = 0; frame < 2400; frame++) {
        network.advance(Match.FRAME);
        for (World world : List.of(west, east, client)) {
          world.receive();
          for (Jumper hero : world == client ? List.<Jumper>of() : world.all(Jumper.class)) {
            run.addAll(hero.serials);
            numbers.addAll(hero.numbers);
            hero.serials.clear();
            hero.numbers.clear();
          }
          world.send();
        }
      }

      Jumper mine = client.all(Jumper.class).get(0);
      assertThat(crossings[0]).isAtLeast(8);
      assertThat(run.size()).isGreaterThan(2200);
      assertThat(run).isEqualTo(mine.serials.subList(0, run.size()));
      assertThat(numbers).isEqualTo(mine.numbers.subList(0, run.size()));
      assertThat(onClient.corrections()).isEqualTo(0);
    }
  }
}
