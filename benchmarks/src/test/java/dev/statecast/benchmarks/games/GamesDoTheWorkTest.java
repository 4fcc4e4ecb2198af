package dev.statecast.benchmarks.games;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.World;
import dev.statecast.benchmarks.GameSchema;
import dev.statecast.benchmarks.games.Holdings.Holder;
import dev.statecast.benchmarks.games.Log.Line;
import dev.statecast.benchmarks.workload.Character;
import dev.statecast.benchmarks.workload.Mix;
import dev.statecast.benchmarks.workload.Vec3;
import dev.statecast.benchmarks.workload.Workload;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each game changes what it says it does, and all of that reaches a client. */
class GamesDoTheWorkTest {
  @ParameterizedTest
  @CsvSource({
    "TYPICAL, 0",
    "TYPICAL_ROUNDED, 0.0051",
    "WALK, 0.0051",
    "WALK_IN_VECTORS, 0.0051",
    "LOG, 0",
    "HOLDINGS, 0"
  })
  void replicasEndEqual(GameKind kind, float error) throws IllegalAccessException {
    Game game = kind.create();
    try (World server = new World(GameSchema.get());
        World client = new World(GameSchema.get())) {
      game.actors().forEach(server::spawn);
      client.connect(server.listen("mem://games"));
      for (int frame = 0; frame < 40; frame++) {
        game.advance();
        server.tick();
        client.tick();
      }
      for (Object actor : game.actors()) {
        Object replica = client.find(server.netId(actor), actor.getClass());
        assertSameFields(Objects.requireNonNull(replica), actor, error);
      }
    }
  }

  @Test
  void theSameTenthWalksAlongItsYawAndSeldomTurns() {
    Workload walk = new Workload(1_000, Mix.WALK);
    Workload behind = new Workload(1_000, Mix.WALK);
    int[] steps = new int[1_000];
    int turns = 0;
    for (int frame = 0; frame < 100; frame++, behind.advance()) {
      walk.advance();
      List<Character> now = walk.characters();
      List<Character> before = behind.characters();
      for (int i = 0; i < steps.length; i++) {
        double dx = now.get(i).x - before.get(i).x;
        double dz = now.get(i).z - before.get(i).z;
        if (dx != 0 || dz != 0) {
          assertThat(dx).isWithin(1e-3).of(0.3 * Math.cos(now.get(i).yaw));
          assertThat(dz).isWithin(1e-3).of(0.3 * Math.sin(now.get(i).yaw));
          steps[i]++;
        }
        turns += now.get(i).yaw == before.get(i).yaw ? 0 : 1;
      }
    }
    assertThat(IntStream.of(steps).filter(count -> count > 0).boxed().toList())
        .isEqualTo(IntStream.range(0, 100).mapToObj(i -> 100).toList());
    assertThat(turns).isWithin(50).of(100 * 100 / 40);
  }

  @Test
  void theLogLosesItsFirstLineAndGainsOneInTheMiddle() {
    Log log = new Log();
    log.advance();
    List<Line> lines = log.actors().get(0).lines;
    assertThat(lines).hasSize(500);
    assertThat(IntStream.of(0, 249, 250, 251).mapToObj(i -> lines.get(i).number()).toList())
        .containsExactly(2, 251, 501, 252)
        .inOrder();
  }

  @Test
  void aTenthOfTheHoldersMoveAndAHundredthReplaceAnItem() {
    Holdings holdings = new Holdings();
    holdings.advance();
    List<Holder> now = holdings.actors();
    List<Holder> before = new Holdings().actors();
    int moved = 0;
    int replaced = 0;
    for (int i = 0; i < now.size(); i++) {
      moved += now.get(i).position.x == before.get(i).position.x ? 0 : 1;
      replaced += now.get(i).items.equals(before.get(i).items) ? 0 : 1;
    }
    assertThat(List.of(now.size(), moved, replaced)).containsExactly(2_000, 200, 20).inOrder();
  }

  @Test
  void theFloorReadsEveryKindOfHolding() {
    Holdings holdings = new Holdings();
    Holder last = holdings.actors().get(1_999);
    List<Runnable> changes =
        List.of(
            () -> last.position.y++,
            () -> last.velocity.z++,
            () -> last.slots[39]++,
            () -> last.items.remove(19),
            () -> last.skills.merge("trade", 1, Integer::sum));
    for (Runnable change : changes) {
      long before = holdings.readAll();
      change.run();
      assertThat(holdings.readAll()).isNotEqualTo(before);
    }
  }

  private static void assertSameFields(Object replica, Object original, float error)
      throws IllegalAccessException {
    for (Field field : original.getClass().getFields()) {
      Object expected = field.get(original);
      if (expected instanceof Float number) {
        assertThat(field.getFloat(replica)).isWithin(error).of(number);
      } else if (expected instanceof Vec3) {
        assertSameFields(field.get(replica), expected, error);
      } else {
        assertThat(field.get(replica)).isEqualTo(expected);
      }
    }
  }
}
