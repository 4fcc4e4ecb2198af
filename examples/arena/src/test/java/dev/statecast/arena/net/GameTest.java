package dev.statecast.arena.net;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.arena.rules.Effect.Kind.BEAM;
import static dev.statecast.arena.rules.Effect.Kind.BLAST;
import static dev.statecast.arena.rules.Effect.Kind.HIT;

import dev.statecast.NetworkConditions;
import dev.statecast.World;
import dev.statecast.arena.rules.Bot;
import dev.statecast.arena.rules.Effect;
import dev.statecast.arena.rules.Fighter;
import dev.statecast.arena.rules.GameSchema;
import dev.statecast.arena.rules.Move;
import dev.statecast.arena.rules.Rocket;
import dev.statecast.arena.rules.Score;
import dev.statecast.testkit.SyncTest;
import dev.statecast.testkit.TestNetwork;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Two players at a round trip of 150 ms. The second stands to the east of the first. */
class GameTest {
  private static final Move STAND = new Move(0, 0, 0, false, false);
  private static final Move GUN = new Move(0, 0, 0, true, false);
  private static final Move ROCKET = new Move(0, 0, 0, false, true);

  private final TestNetwork network = new TestNetwork(GameSchema.get(), 2);
  private final World server = network.server();
  private final Queue<Move> moves = new ArrayDeque<>();
  private final List<Effect.Kind> firstSaw = new ArrayList<>();
  private final List<Effect.Kind> secondSaw = new ArrayList<>();
  private final Client first =
      new Client(
          network.client(0),
          () -> moves.isEmpty() ? STAND : moves.remove(),
          effect -> firstSaw.add(effect.kind()));
  private final Client second =
      new Client(network.client(1), () -> STAND, effect -> secondSaw.add(effect.kind()));

  @BeforeEach
  void join() {
    network.setDatagrams(true);
    network.setConditions(NetworkConditions.perfect().withDelay(Duration.ofMillis(75)));
    new Server(server);
    play(60);
    onServer(first).x = 2;
    onServer(first).y = 1.5f;
    onServer(second).x = 9;
    onServer(second).y = 1.5f;
    play(60);
  }

  @AfterEach
  void close() {
    network.close();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void eachPlayerSeesAShotOnce(boolean predicting) {
    first.setPredicting(predicting);
    play(30);
    moves.add(GUN);
    play(60);

    assertThat(firstSaw).containsExactly(BEAM, HIT);
    assertThat(secondSaw).containsExactly(BEAM, HIT);
    assertThat(second.me().orElseThrow().health).isEqualTo(80);
  }

  @Test
  void aRocketShowsAtOnceAndHurts() {
    moves.add(ROCKET);
    while (!moves.isEmpty()) {
      play(1);
    }
    Rocket rocket = first.world.all(Rocket.class).get(0);
    assertThat(server.all(Rocket.class)).isEmpty();
    play(25);
    assertThat(first.world.all(Rocket.class)).containsExactly(rocket);

    play(60);
    assertThat(first.world.all(Rocket.class)).isEmpty();
    assertThat(onServer(second).health).isEqualTo(50);
  }

  @Test
  void aRocketBurstsOnceOnAWallWithNoCorrection() {
    long corrections = first.simulation.corrections();
    moves.add(new Move(0, 0, -1.5f, false, true));
    play(60);

    assertThat(firstSaw).containsExactly(BLAST);
    assertThat(secondSaw).containsExactly(BLAST);
    assertThat(first.world.all(Rocket.class)).isEmpty();
    assertThat(first.simulation.corrections()).isEqualTo(corrections);
  }

  @Test
  void aFighterWhoIsKnockedOutComesBack() {
    moves.addAll(Collections.nCopies(40, GUN));
    play(70);
    assertThat(second.me().orElseThrow().health).isEqualTo(0);
    assertThat(first.me().orElseThrow().score.knockouts).isEqualTo(1);

    play(120);
    assertThat(second.me().orElseThrow().health).isEqualTo(Fighter.FULL_HEALTH);
    assertThat(second.me().orElseThrow().x).isEqualTo(22f);
  }

  @Test
  void everyStepCanBeReplayed() {
    SyncTest sync = SyncTest.of(first.simulation);
    Bot bot = new Bot(1);
    for (int i = 0; i < 600; i++) {
      moves.add(bot.think(first.me().orElseThrow().place(), List.of(onServer(second).place())));
      play(1);
    }

    sync.assertInSync();
    assertThat(firstSaw).contains(BEAM);
  }

  @Test
  void hugeNumbersGainNothing() {
    moves.add(new Move(Integer.MAX_VALUE, 0, Float.MAX_VALUE, false, false));
    for (int i = 0; i < 60; i++) {
      play(1);
      assertThat(onServer(first).aim).isAtMost((float) Math.PI);
    }
    assertThat(onServer(first).x).isWithin(0.001f).of(2 + 5.5f / 60);
  }

  @Test
  void aPlayerWhoLeavesLeavesNothingBehind() {
    moves.add(ROCKET);
    play(12);
    assertThat(server.all(Rocket.class)).hasSize(1);
    network.connectionTo(first.world).close("goodbye");
    first.world.close();
    play(60);

    assertThat(second.world.all(Fighter.class)).hasSize(1);
    assertThat(second.world.all(Score.class)).hasSize(1);
    assertThat(second.world.all(Rocket.class)).isEmpty();
  }

  private Fighter onServer(Client client) {
    return server.find(client.world.netId(client.me().orElseThrow()), Fighter.class);
  }

  private void play(int frames) {
    for (int i = 0; i < frames; i++) {
      network.advance(Duration.ofSeconds(1).dividedBy(60));
      network.tick();
    }
  }
}
