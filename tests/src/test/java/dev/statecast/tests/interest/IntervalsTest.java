package dev.statecast.tests.interest;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.Channel;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IntervalsTest extends TwoClients {
  private final Channel slow = channel("slow", toA, 5 * FRAME_MILLIS);

  @Test
  void eachSubscriptionHasItsOwnAndChangesMerge() {
    slow.subscribe(toB);
    InterestUnit unit = spawn("unit", slow);
    frame();
    List<Integer> onA = new ArrayList<>();
    List<Integer> onB = new ArrayList<>();
    a.onUpdate(InterestUnit.class, copy -> onA.add(copy.health));
    b.onUpdate(InterestUnit.class, copy -> onB.add(copy.health));

    for (int i = 1; i <= 20; i++) {
      unit.health = i;
      unit.marks.add(i);
      frame();
    }

    assertThat(onB).hasSize(20);
    assertThat(onA).hasSize(4);
    assertThat(on(a, unit).marks).isEqualTo(unit.marks.subList(0, onA.get(3)));
  }

  @Test
  void noSpawnIsLostBetweenFanOuts() {
    for (int i = 1; i <= 10; i++) {
      spawn("unit " + i, slow);
      frame();
      assertThat(names(a)).hasSize(i);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 4})
  void aShortLifeHasBothCallbacks(int phase) {
    List<String> log = lifecycle(a);
    IntStream.range(0, phase).forEach(i -> frame());

    InterestUnit bullet = spawn("bullet", slow);
    frame();
    frame();
    server.despawn(bullet);
    network.settle();

    assertThat(log).containsExactly("bullet came", "bullet DESTROYED").inOrder();
  }

  @Test
  void aLifeBetweenTwoFramesHasNeither() {
    List<String> log = lifecycle(a);
    server.despawn(spawn("bullet", slow));
    network.settle();
    assertThat(log).isEmpty();
  }
}
