package dev.statecast.tests.prediction;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.statecast.*;
import dev.statecast.annotations.*;
import dev.statecast.prediction.*;
import dev.statecast.testkit.*;
import java.io.*;
import java.time.Duration;
import java.util.*;
import java.util.function.*;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Conditions, accessors, children and kinds of input on predicted actors. */
class PredictedPropertiesTest {
  record Nudge(float dx) {}

  @Replicated
  static class Guarded {
    @ReplicatedProperty(condition = Condition.OWNER_ONLY, precision = 0.1)
    float mine;

    @ReplicatedProperty(condition = Condition.SERVER_ONLY, precision = 0.1)
    float servers;

    @ReplicatedProperty(condition = Condition.INITIAL_ONLY, precision = 0.1)
    float first;

    @ReplicatedProperty(condition = Condition.INITIAL_OR_OWNER, precision = 0.1)
    float firstOrMine;

    @ReplicatedProperty(condition = Condition.SKIP_OWNER, precision = 0.1)
    float others;

    @ReplicatedProperty float plain;

    @ReplicatedProperty(precision = 0.1)
    Float boxed;

    @Predicted
    void run(Step step) {
      mine += 0.013f;
      firstOrMine += 0.013f;
      others += 0.013f;
    }
  }

  @ParameterizedTest
  @CsvSource({"true,true", "true,false", "false,true", "false,false"})
  void secretsStaySecret(boolean owns, boolean packed) {
    try (Playground game =
        new Playground(150, 0, WorldOptions.defaults().withPackedEncoding(packed))) {
      var seat = game.seat();
      List<byte[]> frames = game.network.record(seat.world);
      seat.simulation.predict(Guarded.class);
      Guarded actor = new Guarded();
      actor.boxed = 1.234f;
      game.server.spawn(actor);
      game.server.setOwner(actor, owns ? seat.connection() : null);
      game.play(120);
      long before = seat.simulation.corrections();
      frames.clear();
      actor.servers = 777.123f;
      actor.first = 888.123f;
      game.play(120);
      assertThat(seat.simulation.isPredicted(seat.copy(actor))).isTrue();
      assertThat(frames.size()).isGreaterThan(10);
      for (float secret : new float[] {777.123f, 888.123f}) {
        String bytes =
            new String(
                java.nio.ByteBuffer.allocate(4)
                    .order(java.nio.ByteOrder.LITTLE_ENDIAN)
                    .putFloat(secret)
                    .array(),
                java.nio.charset.StandardCharsets.ISO_8859_1);
        assertWithMessage("frames with %s", secret)
            .that(
                frames.stream()
                    .filter(
                        f ->
                            new String(f, java.nio.charset.StandardCharsets.ISO_8859_1)
                                .contains(bytes))
                    .count())
            .isEqualTo(0);
      }
      assertThat(seat.simulation.corrections() - before).isEqualTo(0);
      actor.boxed = null;
      game.play(60);
      assertThat(seat.copy(actor).boxed).isNull();
    }
  }

  sealed interface Deed permits Stroll, Pause {}

  record Stroll(float dx, String why) implements Deed {}

  record Pause() implements Deed {}

  @ReplicatedStruct
  static class Stick {
    float dx;
  }

  record Pick(PredictedCoin coin) {}

  @Replicated
  static class Doer {
    @ReplicatedProperty float x;
    @ReplicatedProperty int pauses;
    @ReplicatedProperty int base;

    @Predicted
    void act(Deed deed, Step step) {
      if (deed instanceof Stroll stroll) {
        x += stroll.dx();
      } else if (deed instanceof Pause) {
        pauses++;
      }
    }

    @Predicted
    void count(Step step) {
      base++;
    }
  }

  @Replicated
  static class SubDoer extends Doer {
    @ReplicatedProperty float y;
    @ReplicatedProperty PredictedCoin picked;

    @Predicted
    void steer(Stick stick, Step step) {
      y += stick.dx;
    }

    @Predicted
    void pick(Pick pick, Step step) {
      picked = pick.coin();
    }

    @Override
    void count(Step step) {
      base += 2;
    }
  }

  @Replicated
  static class Stroller {
    @ReplicatedProperty float x;

    @Predicted
    void stroll(Stroll stroll, Step step) {
      x += stroll.dx();
    }
  }

  @Test
  void subclassesTakeSeveralKindsOfInput() {
    try (Playground game = new Playground()) {
      var seat = game.seat();
      PredictedCoin coin = new PredictedCoin();
      game.server.spawn(coin);
      Random random = new Random(1);
      Stick stick = new Stick();
      seat.simulation.input(
          Deed.class, () -> random.nextBoolean() ? new Pause() : new Stroll(1, "x"));
      seat.simulation.input(
          Stick.class,
          () -> {
            stick.dx = random.nextFloat();
            return stick;
          });
      seat.simulation.input(
          Pick.class, () -> new Pick(random.nextBoolean() ? seat.copy(coin) : null));
      SubDoer doer = seat.own(new SubDoer());
      game.play(300);
      assertThat(seat.simulation.corrections()).isEqualTo(0);
      assertThat(doer.base).isEqualTo(2 * (doer.pauses + (int) doer.x));
      game.server.despawn(coin);
      game.play(60);
      assertThat(seat.copy(doer).picked).isNull();
    }
  }

  @Test
  void oneSourceServesASealedTypeAndItsCase() {
    try (Playground game = new Playground()) {
      var seat = game.seat();
      seat.simulation.input(Stroll.class, () -> new Stroll(1, "why"));
      Doer doer = seat.own(new Doer());
      Stroller stroller = seat.own(new Stroller());
      assertThat(doer.x).isGreaterThan(100f);
      assertThat(stroller.x).isGreaterThan(50f);
    }
  }

  @Test
  void anEmptyCaseIsNotTheIdleInput() {
    try (Playground game = new Playground()) {
      var seat = game.seat();
      game.onServer.idle(new Stroll(1, ""));
      seat.simulation.idle(new Stroll(1, ""));
      game.onServer.idle(new Nudge(1));
      seat.simulation.input(Deed.class, Pause::new);
      seat.simulation.input(Nudge.class, () -> new Nudge(0));
      assertThat(seat.own(new Doer()).x).isEqualTo(0f);
      assertThat(seat.own(new Collector()).x).isEqualTo(0f);
    }
  }

  @Replicated
  static class PredictedCoin {
    @ReplicatedProperty float x = 1e6f;
  }

  @Replicated
  static class PredictedBall {
    @ReplicatedProperty(precision = 0.01)
    float x;

    @ReplicatedProperty float v;

    @Predicted
    void roll(Step step) {
      x += v * step.seconds();
      v = Math.abs(v) < 0.01 ? 0 : v * 0.9f;
    }
  }

  @Replicated
  static class Trinket {
    @ReplicatedProperty int charge = 20;

    @Predicted
    void drain(Step step) {
      charge = Math.max(0, charge - 1);
    }
  }

  @Replicated
  static class Collector {
    @ReplicatedProperty float x;
    @ReplicatedProperty int coins;
    @ReplicatedProperty int health;

    @ReplicatedProperty(component = true)
    final List<Trinket> bag = new ArrayList<>();

    @ReplicatedProperty final Set<PredictedCoin> known = new HashSet<>();
    int chimes;

    @Predicted
    void walk(Nudge nudge, Step step) {
      x += nudge.dx();
      for (PredictedCoin coin : step.world().all(PredictedCoin.class)) {
        if (coin.x <= x) {
          step.despawn(coin);
          coins++;
          step.once(() -> chimes++);
        }
      }
      for (PredictedBall ball : step.world().all(PredictedBall.class)) {
        ball.v += nudge.dx();
      }
      if (x == 7 && nudge.dx() != 0) {
        bag.add(new Trinket());
      }
      if (x == 70) {
        bag.clear();
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"unpredicted", "predicted", "dormant"})
  void aCoinIsPickedUpOnce(String how) {
    try (Playground game = new Playground()) {
      var seat = game.seat();
      if (!how.equals("unpredicted")) {
        seat.simulation.predict(PredictedCoin.class);
      }
      PredictedCoin coin = new PredictedCoin();
      coin.x = 300;
      game.server.spawn(coin);
      game.server.setDormant(coin, how.equals("dormant"));
      seat.simulation.input(Nudge.class, () -> new Nudge(1));
      Collector hero = seat.own(new Collector());
      game.play(400);
      seat.assertTidy();
      assertThat(hero.coins).isEqualTo(1);
      assertThat(seat.copy(hero).chimes).isEqualTo(1);
    }
  }

  @Test
  void aComponentThatAStepAddsComesAndGoes() {
    try (Playground game = new Playground()) {
      var seat = game.seat();
      Collector hero = seat.own(new Collector());
      seat.simulation.input(Nudge.class, () -> new Nudge(1));
      game.play(45);
      assertThat(seat.copy(hero).bag).containsExactly(seat.copy(hero.bag.get(0)));
      game.play(100);
      assertThat(seat.copy(hero).bag).isEmpty();
      seat.assertTidy();
      assertThat(seat.simulation.corrections()).isAtMost(2);
    }
  }

  @Test
  void twoClientsPushOneBall() {
    try (Playground game = new Playground(150, 20, WorldOptions.defaults())) {
      PredictedBall ball = new PredictedBall();
      game.server.spawn(ball);
      Random random = new Random(5);
      boolean[] on = {true};
      for (var seat : List.of(game.seat(), game.seat())) {
        seat.simulation.predict(PredictedBall.class);
        seat.simulation.input(Nudge.class, () -> new Nudge(on[0] ? random.nextFloat() - 0.5f : 0));
        seat.own(new Collector());
        seat.own(new Collector());
      }
      game.play(1000);
      on[0] = false;
      game.play(300);
      game.network.assertConverged();
      long before = game.seats.get(0).simulation.corrections();
      game.play(100);
      assertThat(game.seats.get(0).simulation.corrections()).isEqualTo(before);
    }
  }

  @Replicated
  static class Shelf {
    @ReplicatedProperty List<PredictedCoin> coins = new ArrayList<>();
    @ReplicatedProperty PredictedCoin best;
    @ReplicatedProperty Map<String, Integer> prices = new HashMap<>();
    @ReplicatedProperty Set<String> tags = new HashSet<>();

    @ReplicatedProperty(precision = 0.1)
    float weight;

    @ReplicatedProperty(precision = 0.1)
    float[] sizes = {0.123f};

    @ReplicatedProperty byte[] blob = {1};
    @ReplicatedProperty Stick stick = new Stick();
  }

  @Test
  void anUntouchedReplicaIsNotRewritten() {
    try (Playground game = new Playground()) {
      var seat = game.seat();
      Shelf shelf = new Shelf();
      for (int i = 0; i < 20; i++) {
        shelf.best = new PredictedCoin();
        game.server.spawn(shelf.best);
        shelf.coins.add(shelf.best);
        shelf.prices.put("p" + i * 7, i);
        shelf.tags.add("t" + i * 7);
      }
      game.server.spawn(shelf);
      seat.own(new Stroller());
      Shelf copy = seat.copy(shelf);
      List<Object> before =
          List.of(copy.coins, copy.prices, copy.tags, copy.sizes, copy.blob, copy.stick);
      var iterators =
          List.of(copy.coins.iterator(), copy.tags.iterator(), copy.prices.keySet().iterator());
      game.play(5);
      List<Object> after =
          List.of(copy.coins, copy.prices, copy.tags, copy.sizes, copy.blob, copy.stick);
      for (int i = 0; i < before.size(); i++) {
        assertThat(after.get(i)).isSameInstanceAs(before.get(i));
      }
      iterators.forEach(Iterator::next);
    }
  }

  @Test
  void aReferenceToAnActorThatComesIntoViewIsFilledIn() {
    try (Playground game = new Playground()) {
      var seat = game.seat();
      PredictedCoin coin = new PredictedCoin();
      Channel far = game.server.channel("far");
      game.server.spawn(coin, far);
      Collector hero = new Collector();
      hero.known.add(coin);
      seat.own(hero);
      far.subscribe(seat.connection());
      game.play(60);
      assertThat(seat.copy(hero).known).containsExactly(seat.copy(coin));
      far.unsubscribe(seat.connection());
      game.play(60);
      assertThat(seat.copy(hero).known).isEmpty();
    }
  }

  @Replicated
  static class Tracker {
    @ReplicatedProperty PredictedCoin target;
    @ReplicatedProperty int ticks;

    @Predicted
    void track(Nudge nudge, Step step) {
      ticks++;
    }
  }

  @Test
  void aTargetThatLeavesAndEntersViewIsFollowed() {
    try (Playground game = new Playground()) {
      var seat = game.seat();
      Channel far = game.server.channel("far");
      Tracker hero = new Tracker();
      hero.target = new PredictedCoin();
      game.server.spawn(hero.target, far);
      far.subscribe(seat.connection());
      seat.own(hero);
      assertThat(seat.copy(hero).target).isNotNull();
      far.unsubscribe(seat.connection());
      game.play(200);
      var whileAway = seat.copy(hero).target;
      far.subscribe(seat.connection());
      game.play(200);
      assertThat(Arrays.asList(whileAway, seat.copy(hero).target))
          .containsExactly(null, seat.copy(hero.target))
          .inOrder();
    }
  }

  @Replicated
  static class Clamped {
    private int health = 100;
    int sets;

    @ReplicatedProperty
    int getHealth() {
      return health;
    }

    void setHealth(int value) {
      sets++;
      health = Math.min(100, value);
    }

    @Predicted
    void hurt(Nudge nudge, Step step) {
      health -= (int) nudge.dx();
    }
  }

  @Test
  void accessorsAreRolledBack() {
    try (Playground game = new Playground()) {
      var seat = game.seat();
      Clamped hero = seat.own(new Clamped());
      seat.simulation.input(Nudge.class, () -> new Nudge(1));
      game.play(30);
      hero.setHealth(90);
      seat.simulation.input(Nudge.class, () -> new Nudge(0));
      game.play(60);
      assertThat(seat.simulation.corrections()).isEqualTo(1);
      game.network.assertConverged();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 20})
  void aChildWithItsOwnMethodKeepsStepWithItsParent(int jitter) {
    try (Playground game = new Playground(150, jitter, WorldOptions.defaults())) {
      var seat = game.seat();
      seat.simulation.input(Nudge.class, () -> new Nudge(1));
      Tracker hero = new Tracker();
      Trinket trinket = new Trinket();
      trinket.charge = 1_000_000;
      Tracker turret = new Tracker();
      for (Object actor : List.of(hero, trinket, turret)) {
        game.server.spawn(actor);
      }
      game.server.setParent(trinket, hero);
      game.server.setParent(turret, hero);
      seat.own(hero);
      long before = seat.simulation.corrections();
      game.play(3000);
      assertThat(turret.ticks).isEqualTo(hero.ticks);
      assertThat(seat.simulation.corrections() - before).isEqualTo(0);
      game.server.setParent(trinket, null);
      game.server.setParent(turret, null);
      game.play(200);
      seat.assertTidy();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20})
  void aRandomGameEndsTidily(int seed) {
    Random random = new Random(seed);
    try (Playground game =
        new Playground(
            150,
            20,
            WorldOptions.defaults()
                .withPackedEncoding(seed % 3 != 0)
                .withResumeGrace(Duration.ofSeconds(10)))) {
      boolean[] on = {true};
      var weapons = ProjectilesTest.Weapon.values();
      game.onServer.idle(weapons[0]);
      for (var seat : List.of(game.seat(), game.seat())) {
        seat.simulation.predict(PredictedBall.class);
        seat.simulation.predict(PredictedCoin.class);
        seat.simulation.input(Nudge.class, () -> new Nudge(on[0] ? random.nextInt(3) : 0));
        seat.simulation.input(
            ProjectilesTest.Weapon.class,
            () ->
                weapons[
                    on[0] && random.nextInt(10) == 0
                        ? random.nextInt(weapons.length - (seed > 6 ? 2 : 1))
                        : 0]);
      }
      game.network.setDatagrams(seed % 2 == 0);
      game.network.setConditions(
          NetworkConditions.perfect()
              .withDelay(Duration.ofMillis(75))
              .withJitter(Duration.ofMillis(20))
              .withLoss(0.03)
              .withSeed(seed));
      game.server.spawn(new PredictedBall());
      List<Object> heroes = new ArrayList<>();
      for (int round = 0; round < 200; round++) {
        var seat = game.seats.get(random.nextInt(2));
        Object hero = heroes.isEmpty() ? null : heroes.get(random.nextInt(heroes.size()));
        switch (hero == null ? 0 : random.nextInt(10)) {
          case 0, 1 -> {
            Object next = random.nextBoolean() ? new Collector() : new ProjectilesTest.Gunner();
            game.server.spawn(next);
            game.server.setOwner(next, seat.connection());
            heroes.add(next);
          }
          case 2, 3 -> {
            game.server.despawn(hero);
            heroes.remove(hero);
          }
          case 4 -> game.server.setOwner(hero, random.nextInt(4) == 0 ? null : seat.connection());
          case 5 -> {
            PredictedCoin coin = new PredictedCoin();
            coin.x = random.nextInt(300);
            game.server.spawn(coin);
          }
          case 6 -> {
            int salt = random.nextInt(5);
            seat.connection()
                .setFilter(salt > 2 ? null : actor -> game.server.netId(actor) % 3 != salt);
          }
          case 7 -> seat.simulation.setPredicting(random.nextInt(4) != 0);
          case 8 -> {
            if (hero instanceof Collector collector) {
              collector.x = random.nextInt(8);
            } else {
              ((ProjectilesTest.Gunner) hero).x++;
            }
          }
          default -> {
            if (random.nextInt(4) == 0 && !seat.connection().isSuspended()) {
              game.network.cut(seat.world);
              game.play(100);
            } else {
              game.network.advance(Duration.ofMillis(random.nextInt(400)));
            }
          }
        }
        game.play(random.nextInt(30));
      }
      on[0] = false;
      game.seats.forEach(seat -> seat.connection().setFilter(null));
      game.play(900);
      game.seats.forEach(Playground.Seat::assertTidy);
      game.network.assertConverged();
    }
  }
}
