package dev.statecast.tests.interest;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.Channel;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MovesTest extends TwoClients {
  private final List<String> log = lifecycle(a);
  private final Channel fast = channel("fast", toA, 0);
  private final Channel slow = channel("slow", toA, 70);
  private final Channel unseen = server.channel("unseen");

  @Test
  void betweenSeenChannelsTheReplicaStaysAndNeverGoesBack() {
    InterestUnit unit = spawn("unit", fast);
    frame();
    InterestUnit copy = on(a, unit);
    List<Integer> shown = new ArrayList<>();

    for (int i = 1; i <= 40; i++) {
      unit.health = i;
      server.move(unit, i % 6 < 3 ? slow : fast);
      frame();
      shown.add(copy.health);
    }
    network.settle();

    assertThat(on(a, unit)).isSameInstanceAs(copy);
    assertThat(log).containsExactly("unit came");
    assertThat(shown).isInOrder();
    assertThat(copy.health).isEqualTo(40);
  }

  @Test
  void anActorInTwoChannelsGoesWithTheLast() {
    InterestUnit unit = spawn("unit", fast);
    slow.add(unit);
    frame();
    fast.remove(unit);
    frame();
    assertThat(log).containsExactly("unit came");

    slow.remove(unit);
    frame();
    assertThat(log).containsExactly("unit came", "unit LEFT_VIEW");
  }

  @Test
  void backInSightItIsWhole() {
    InterestUnit unit = spawn("unit", fast);
    unit.marks.add(1);
    frame();
    server.move(unit, unseen);
    frame();
    unit.health = 7;
    frame();
    server.move(unit, slow);
    frame();

    assertThat(on(a, unit).health).isEqualTo(7);
    assertThat(on(a, unit).marks).containsExactly(1);
    server.despawn(unit);
    frame();
    assertThat(log)
        .containsExactly("unit came", "unit LEFT_VIEW", "unit came", "unit DESTROYED")
        .inOrder();
  }

  @Test
  void referencesFillInWhenTheirTargetComesIntoSight() {
    InterestUnit hunter = spawn("hunter");
    hunter.target = spawn("prey", unseen);
    hunter.friends.add(hunter.target);
    IntStream.range(0, 5).forEach(i -> frame());
    InterestUnit copy = on(a, hunter);
    assertThat(copy.target).isNull();
    assertThat(copy.friends).containsExactly((Object) null);
    copy.friendsChanges = 0;

    unseen.subscribe(toA);
    network.settle();

    assertThat(copy.target.name).isEqualTo("prey");
    assertThat(copy.friends).containsExactly(copy.target);
    assertThat(copy.targetChanges).isEqualTo(1);
    assertThat(copy.friendsChanges).isEqualTo(1);

    unseen.unsubscribe(toA);
    frame();
    assertThat(copy.target).isNull();
  }
}
