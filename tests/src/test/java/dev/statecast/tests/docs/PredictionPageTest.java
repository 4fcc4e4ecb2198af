package dev.statecast.tests.docs;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.Interpolation;
import dev.statecast.NetworkConditions;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.annotations.Condition;
import dev.statecast.annotations.Predicted;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.prediction.Simulation;
import dev.statecast.prediction.Step;
import dev.statecast.testkit.SyncTest;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.GameSchema;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Queue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

/** The examples of docs/guides/prediction.md. */
class PredictionPageTest {
  @Replicated
  static class Player {
    @ReplicatedProperty int x;
    @ReplicatedProperty int y;

    @ReplicatedProperty(condition = Condition.OWNER_ONLY)
    int steps;

    record Move(int east, int south) {}

    /** Runs in every step: on the server, and ahead of it on the player's own client. */
    @Predicted
    void move(Move input, Step step) {
      if (input.east() != 0 || input.south() != 0) {
        x += Integer.signum(input.east()); // one step, whatever the client sends
        y += Integer.signum(input.south());
        steps++;
        step.once(() -> System.out.println("Walked to " + x + ", " + y));
      }
    }
  }

  record Orders(float run, boolean shoot, boolean snipe) {}

  static class Buttons {
    float stick;
    boolean shootPressed; // set by the key's event
    boolean snipePressed;

    Orders take() {
      Orders orders = new Orders(stick, shootPressed, snipePressed);
      shootPressed = false;
      snipePressed = false;
      return orders;
    }
  }

  @Replicated
  static class Ranger {
    @ReplicatedProperty float x;
    Runnable twang = () -> {};

    @Predicted
    void act(Orders input, Step step) {
      x += Math.max(-1, Math.min(1, input.run())) * 5 * step.seconds();
      if (input.shoot()) {
        Arrow arrow = new Arrow();
        arrow.x = x;
        step.spawn(arrow);
        step.once(twang);
      }
      if (input.snipe()) {
        Monster victim = step.rewind(() -> monsterInSights(step.world()));
        if (victim != null) {
          victim.health -= 10;
        }
      }
    }

    private Monster monsterInSights(World world) {
      return world.all(Monster.class).stream()
          .filter(monster -> Math.abs(monster.x - x) < 0.3f)
          .min(Comparator.comparingDouble(monster -> monster.y))
          .orElse(null);
    }
  }

  @Replicated
  static class Arrow {
    @ReplicatedProperty float x;

    @Predicted
    void fly(Step step) {
      x += 20 * step.seconds();
      if (x > 30) {
        step.despawn(this);
      }
    }
  }

  @Replicated
  static class Barrel {
    @ReplicatedProperty float x;

    static void pushAll(Step step) {
      for (Ranger ranger : step.world().all(Ranger.class)) {
        for (Barrel barrel : step.world().all(Barrel.class)) {
          if (Math.abs(barrel.x - ranger.x) < 1) {
            barrel.x = ranger.x + Math.signum(barrel.x - ranger.x);
          }
        }
      }
    }
  }

  private final TestNetwork network = new TestNetwork(GameSchema.get(), 1);
  private final World server = network.server();
  private final World client = network.client(0);

  @AfterEach
  void close() {
    network.close();
  }

  @Nested
  class TheTutorialsPlayer {
    static final Queue<Player.Move> moves = new ArrayDeque<>();

    @Test
    void showsItsMoveInTheSameStep() {
      NetworkConditions slow = NetworkConditions.perfect().withDelay(Duration.ofMillis(500));
      network.setConditions(slow);
      serve(server);
      Simulation simulation = predict(client);
      Player real = own(new Player());
      play(100, 50);
      Player me = client.find(server.netId(real), Player.class);

      obey("e");
      long before = simulation.steps();
      while (simulation.steps() == before) {
        play(1, 10);
      }
      assertThat(me.x).isEqualTo(1);
      assertThat(real.x).isEqualTo(0);

      play(40, 50);
      assertThat(real.x).isEqualTo(1);
      assertThat(me.x).isEqualTo(1);
      assertThat(simulation.corrections()).isEqualTo(0);

      real.x = 10;
      play(40, 50);
      assertThat(me.x).isEqualTo(10);
      assertThat(simulation.corrections()).isEqualTo(1);
    }

    @Test
    void aSlowClientWaitsForItsServer() {
      NetworkConditions slow = NetworkConditions.perfect().withDelay(Duration.ofMillis(500));
      WorldOptions options = WorldOptions.defaults().withConditions(slow);
      long[] nanos = {0};
      try (World host = new World(GameSchema.get());
          World world = new World(GameSchema.get(), options.withClock(() -> nanos[0]))) {
        host.spawn(new Player());
        world.connect(host.listen("mem://prediction-page"));
        while (world.all(Player.class).isEmpty()) {
          nanos[0] += 50_000_000;
          host.tick();
          world.tick();
        }
        assertThat(nanos[0]).isAtLeast(1_000_000_000L);
      }
    }

    void serve(World world) {
      Simulation.of(world, 20); // steps a second
    }

    Simulation predict(World world) {
      Simulation simulation = Simulation.of(world, 20);
      simulation.input(Player.Move.class, moves::poll); // null means no input
      return simulation;
    }

    void obey(String line) {
      switch (line) {
        case "n" -> moves.add(new Player.Move(0, -1));
        case "s" -> moves.add(new Player.Move(0, 1));
        case "w" -> moves.add(new Player.Move(-1, 0));
        case "e" -> moves.add(new Player.Move(1, 0));
        default -> throw new IllegalArgumentException(line);
      }
    }
  }

  @Nested
  class AnActionGame {
    private final Simulation onServer = Simulation.of(server, 60);
    private final Simulation onClient = Simulation.of(client, 60);
    private final Buttons buttons = new Buttons();
    private int twangs;

    private Ranger join() {
      network.setConditions(NetworkConditions.perfect().withDelay(Duration.ofMillis(75)));
      onClient.input(Orders.class, buttons::take);
      Ranger real = own(new Ranger());
      play(60, 16);
      return client.find(server.netId(real), Ranger.class);
    }

    @Test
    void onePressInALongFrameShootsOneArrowAtOnce() {
      join().twang = () -> twangs++;
      buttons.shootPressed = true;
      play(1, 67);
      assertThat(client.all(Arrow.class)).hasSize(1);
      Arrow arrow = client.all(Arrow.class).get(0);

      play(30, 16);
      assertThat(server.all(Arrow.class)).hasSize(1);
      assertThat(client.all(Arrow.class)).containsExactly(arrow);
      assertThat(twangs).isEqualTo(1);
    }

    @Test
    void aBotTakesItsOwnInputs() {
      Ranger bot = new Ranger();
      server.spawn(bot);
      onServer.input(bot, Orders.class, () -> new Orders(1, false, false));
      play(60, 16);

      assertThat(bot.x).isWithin(0.01f).of(onServer.steps() * 5 / 60f);
    }

    @Test
    void aBarrelIsPushedWithNoCorrection() {
      onClient.predict(Barrel.class);
      onClient.onStep(Barrel::pushAll);
      onServer.onStep(Barrel::pushAll);
      Barrel real = new Barrel();
      real.x = 2;
      int id = server.spawn(real);
      Ranger me = join();
      long corrections = onClient.corrections();

      buttons.stick = 1;
      play(60, 16);

      Barrel barrel = client.find(id, Barrel.class);
      assertThat(barrel.x).isEqualTo(me.x + 1);
      assertThat(barrel.x).isGreaterThan(real.x);
      assertThat(onClient.corrections()).isEqualTo(corrections);
    }

    @Test
    void aCorrectionFadesIn() {
      Interpolation<Ranger> smooth = onClient.smooth(Ranger.class, Duration.ofMillis(100));
      Interpolation.Track<Ranger> x = smooth.linear(ranger -> ranger.x, 10);
      Ranger me = join();

      server.all(Ranger.class).get(0).x = 3;
      while (me.x == 0) {
        play(1, 16);
      }
      assertThat(x.get(me)).isLessThan(1.0);
      play(60, 16);
      assertThat(x.get(me)).isWithin(0.01).of(3);
    }

    @Test
    void aShotAtTheDrawnMonsterHits() {
      onServer.rewindable(Monster.class);
      Interpolation.Track<Monster> x =
          onClient.smooth(Monster.class, Duration.ofMillis(100)).linear(monster -> monster.x);
      Monster real = new Monster();
      real.x = -15;
      int id = server.spawn(real);
      join();
      onServer.onStep(step -> real.x += 6 * step.seconds());

      while (x.get(client.find(id, Monster.class)) < 0) {
        play(1, 16);
      }
      buttons.snipePressed = true;
      play(30, 16);

      assertThat(real.health).isEqualTo(90);
    }

    @Test
    void aGuessIsUndone() {
      int id = server.spawn(new Monster());
      network.settle();
      Monster monster = client.find(id, Monster.class);

      monster.name = "Rex"; // shown while we ask the server
      assertThat(monster.name).isEqualTo("Rex");
      client.revert(monster); // it said no

      assertThat(monster.name).isEmpty();
    }

    @Test
    void everyStepCanBeReplayed() {
      join();
      SyncTest sync = SyncTest.of(onClient);
      buttons.stick = 1;
      buttons.shootPressed = true;
      for (int frame = 0; frame < 600; frame++) {
        network.advance(Duration.ofMillis(16));
        network.tick();
      }
      sync.assertInSync();
    }
  }

  private <T> T own(T actor) {
    network.settle();
    server.spawn(actor);
    server.setOwner(actor, network.connectionTo(client));
    return actor;
  }

  private void play(int frames, int millis) {
    for (int i = 0; i < frames; i++) {
      network.advance(Duration.ofMillis(millis));
      network.tick();
    }
  }
}
