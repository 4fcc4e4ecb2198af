package dev.statecast.tests.core;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.World;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class ActorReferencesTest extends NetworkFixture {
  @Test
  void everyCallbackSeesATargetThatWasSpawnedAfterItsHolder() {
    CoreHero hero = spawn(new CoreHero());
    CoreActor enemy = spawn(new CoreActor());
    enemy.x = 7;
    hero.target = enemy;
    hero.health = 1;
    World late = network.addClient();
    List<CoreActor> seen = new ArrayList<>();
    Runnable look = () -> seen.add(on(late, hero).target);
    late.onSpawn(Object.class, any -> look.run());
    late.factory(
        CoreHero.class,
        () -> {
          CoreHero copy = new CoreHero();
          copy.onHealth = previous -> look.run();
          return copy;
        });

    network.settle();

    assertThat(on(late, enemy).x).isEqualTo(7f);
    assertThat(seen).isEqualTo(Collections.nCopies(3, on(late, enemy)));
  }

  @Test
  void anActorThatLivesBetweenTwoTicksIsNeverHeardOf() {
    CorePawn pawn = spawn(new CorePawn());
    network.settle();
    List<String> heard = lifecycleOf(a);

    pawn.target = spawn(new CoreActor());
    server.despawn(pawn.target);
    network.settle();

    assertThat(heard).isEmpty();
    assertThat(on(a, pawn).target).isNull();
  }

  @Test
  void anUnchangedReferenceFollowsItsTargetThroughTwoLives() {
    CorePawn pawn = spawn(new CorePawn());
    CoreActor target = new CoreActor();
    pawn.target = target;
    network.settle();
    assertThat(on(a, pawn).target).isNull();

    spawn(target);
    network.settle();
    CoreActor first = on(a, pawn).target;
    assertThat(a.netId(first)).isEqualTo(server.netId(target));

    server.despawn(target);
    spawn(target);
    network.settle();
    assertThat(on(a, pawn).target).isNotSameInstanceAs(first);
    assertThat(a.netId(on(a, pawn).target)).isEqualTo(server.netId(target));

    server.despawn(target);
    network.settle();
    assertThat(on(a, pawn).target).isNull();
  }

  @Test
  void actorsMayReferToEachOtherAndToThemselves() {
    CorePawn one = spawn(new CorePawn());
    CorePawn other = spawn(new CorePawn());
    CorePawn vain = spawn(new CorePawn());
    one.target = other;
    other.target = one;
    vain.target = vain;
    network.settle();

    assertThat(on(a, one).target).isSameInstanceAs(on(a, other));
    assertThat(on(a, other).target).isSameInstanceAs(on(a, one));
    assertThat(on(a, vain).target).isSameInstanceAs(on(a, vain));
  }
}
