package dev.statecast.tests.prediction;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.Grid;
import dev.statecast.ReplicationException;
import dev.statecast.World;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SpawningTest {
  private final Match match = new Match();
  private final Jumper hero = match.own(new Jumper());
  private final Jumper mine = match.copy(hero);
  private final List<String> heard = new ArrayList<>();

  SpawningTest() {
    match.client.onSpawn(Dart.class, dart -> heard.add("spawn"));
    match.client.onDespawn(Dart.class, dart -> heard.add("despawn"));
    match.play(60);
  }

  @AfterEach
  void close() {
    match.close();
  }

  private List<Dart> darts() {
    return match.client.all(Dart.class);
  }

  @Test
  void aShotShowsAtOnceAndTheServersTakesItsObjectOver() {
    match.press(Pad.FIRE);
    Dart shown = darts().get(0);

    for (int age = 0; age < 60; age++) {
      assertThat(darts()).containsExactly(shown);
      assertThat(shown.x).isWithin(1e-3f).of(shown.age * 20f / 60);
      assertThat(shown.age).isWithin(1).of(age);
      match.play(1);
    }

    assertThat(match.copy(hero.lastDart)).isSameInstanceAs(shown);
    assertThat(mine.lastDart).isSameInstanceAs(shown);
    assertThat(heard).containsExactly("spawn");
    assertThat(match.onClient.corrections()).isEqualTo(0);
  }

  @Test
  void aShotDoesNotWaitForItsTurnUnderABudget() {
    match.network.connectionTo(match.client).setBudget(20_000);
    for (int i = 0; i < 5000; i++) {
      match.server.spawn(new Armoury.Gunner());
    }

    match.press(Pad.FIRE);
    Dart shown = darts().get(0);
    match.play(2 * Match.ROUND_TRIP);

    assertThat(match.client.all(Armoury.Gunner.class).size()).isLessThan(5000);
    assertThat(match.copy(hero.lastDart)).isSameInstanceAs(shown);
    assertThat(heard).containsExactly("spawn");
  }

  @Test
  void aRollbackBeforeTheConfirmationMovesTheSameBullet() {
    match.press(Pad.FIRE);
    Dart shown = darts().get(0);

    hero.x = 50;
    match.play(7);

    assertThat(match.onClient.corrections()).isEqualTo(1);
    assertThat(darts()).containsExactly(shown);
    assertThat(mine.lastDart).isSameInstanceAs(shown);
    assertThat(shown.x).isWithin(1e-3f).of(50 + shown.age * 20f / 60);
    match.play(60);
    assertThat(match.copy(hero.lastDart)).isSameInstanceAs(shown);
    assertThat(heard).containsExactly("spawn");
    assertThat(match.onClient.corrections()).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(floats = {0.1f, 1, 3})
  void aShotThatHitsAWallBeforeItIsConfirmedNeverComesBack(float wall) {
    hero.dartWall = wall;
    mine.dartWall = wall;

    match.press(Pad.FIRE);
    match.playUntil(() -> darts().isEmpty());
    for (int i = 0; i < 60; i++) {
      match.play(1);
      assertThat(darts()).isEmpty();
    }

    assertThat(hero.ammo).isEqualTo(99);
    assertThat(heard).containsExactly("spawn", "despawn").inOrder();
    match.network.assertConverged();
  }

  @Test
  void aShotThatTheServerRefusesDespawns() {
    hero.jams = true;

    match.press(Pad.FIRE);
    assertThat(darts()).hasSize(1);
    match.play(Match.ROUND_TRIP);

    assertThat(darts()).isEmpty();
    assertThat(mine.lastDart).isNull();
    assertThat(mine.ammo).isEqualTo(100);
    assertThat(heard).containsExactly("spawn", "despawn").inOrder();
    match.network.assertConverged();
  }

  @Test
  void aShotThatOnlyTheClientSawHitAWallComesBack() {
    mine.dartWall = 1;

    match.press(Pad.FIRE);
    Dart shown = darts().get(0);
    match.play(40);

    assertThat(darts()).containsExactly(shown);
    assertThat(shown.x).isGreaterThan(hero.lastDart.x);
    assertThat(heard).containsExactly("spawn", "despawn", "spawn").inOrder();
  }

  @Test
  void aShotThatOnlyTheServerFiresArrivesAsAnyActor() {
    mine.jams = true;

    match.press(Pad.FIRE);
    match.play(40);

    assertThat(darts()).containsExactly(mine.lastDart);
    assertThat(heard).containsExactly("spawn");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void rapidFireUnderLossAndKnockBacksLeavesEachBulletOnce(boolean datagrams) {
    match.network.setDatagrams(datagrams);
    match.network.setConditions(Match.lag(150).withJitter(Duration.ofMillis(30)).withLoss(0.05));
    hero.dartWall = 12;
    mine.dartWall = 12;
    Set<Dart> shown = new HashSet<>();
    match.client.onSpawn(Dart.class, shown::add);
    Random random = new Random(5);
    match.pad = () -> random.nextInt(4) == 0 ? Pad.FIRE : Pad.REST;

    for (int i = 0; i < 2000; i++) {
      hero.x = random.nextInt(30) == 0 ? random.nextInt(5) : hero.x;
      match.play(1);
    }
    match.pad = () -> Pad.REST;
    match.play(200);

    assertThat(100 - hero.ammo).isGreaterThan(400);
    assertThat(darts()).isEmpty();
    assertThat(Collections.frequency(heard, "spawn"))
        .isEqualTo(Collections.frequency(heard, "despawn"));
    assertThat(shown).hasSize(100 - hero.ammo);
    match.network.assertConverged();
  }

  @Test
  void aShotStartsInItsShootersCell() {
    World other = match.network.addClient();
    Grid land = match.server.grid("land", 10);
    land.place(hero, 5, 5);
    land.view(match.network.connectionTo(match.client), 5, 5, 5);

    match.press(Pad.FIRE);
    Dart shown = darts().get(0);
    match.play(60);

    assertThat(land.contains(hero.lastDart)).isTrue();
    assertThat(match.copy(hero.lastDart)).isSameInstanceAs(shown);
    assertThat(other.all(Dart.class)).isEmpty();
  }

  @Test
  void aStepThatSpawnsThroughTheWorldIsToldTheFix() {
    match.client.onWarning(warning -> {});
    match.onClient.onStep(step -> step.world().spawn(new Dart()));
    hero.x = 1;

    assertThat(assertThrows(ReplicationException.class, () -> match.play(30)))
        .hasMessageThat()
        .contains("call step.spawn");
  }

  @Test
  void anUnconfirmedShotGoesWithItsConnection() {
    match.press(Pad.FIRE);

    match.client.connections().get(0).close("bye");
    match.play(5);

    assertThat(darts()).isEmpty();
    assertThat(heard).containsExactly("spawn", "despawn").inOrder();
  }
}
