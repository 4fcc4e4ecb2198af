package dev.statecast.tests.core;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.World;
import dev.statecast.tests.GameNetIds;
import java.util.List;
import org.junit.jupiter.api.Test;

class FixedIdTest extends NetworkFixture {
  @Test
  void everyLayerArrivesUnderTheFixedId() {
    CoreMatch match = new CoreMatch();
    assertThat(server.spawn(match)).isEqualTo(4242);
    network.settle();
    match.x = 1;
    match.round = 2;
    match.leader = spawn(new CoreHero());

    for (World client : List.of(a, join())) {
      CoreMatch copy = client.find(GameNetIds.CORE_MATCH, CoreMatch.class);
      assertThat(copy.x).isEqualTo(1f);
      assertThat(copy.round).isEqualTo(2);
      assertThat(copy.leader).isSameInstanceAs(on(client, match.leader));
    }
  }

  @Test
  void aSecondInstanceIsRefused() {
    spawn(new CoreMatch());

    assertThat(assertThrows(IllegalStateException.class, () -> spawn(new CoreMatch())))
        .hasMessageThat()
        .contains("CoreMatch has a fixed NetId");
  }

  @Test
  void aSuccessorInTheSameFrameIsAnotherActor() {
    CoreMatch first = spawn(new CoreMatch());
    first.round = 9;
    CorePawn loyal = spawn(new CorePawn());
    CorePawn fickle = spawn(new CorePawn());
    loyal.target = first;
    fickle.target = first;
    network.settle();
    List<String> heard = lifecycleOf(a);

    server.despawn(first);
    CoreMatch second = spawn(new CoreMatch());
    fickle.target = second;
    network.settle();

    assertThat(heard).containsAtLeast("spawn 4242", "DESTROYED 4242");
    assertThat(on(a, second).round).isEqualTo(0);
    assertThat(on(a, loyal).target).isNull();
    assertThat(on(a, fickle).target).isSameInstanceAs(on(a, second));
  }
}
