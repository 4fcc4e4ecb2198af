package dev.statecast.internal.loan;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.HeroWorlds;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Heroes;
import dev.statecast.internal.state.Heroes.Hero;
import dev.statecast.internal.tick.Core;
import org.junit.jupiter.api.Test;

class RecallsTest {
  private final Core core = Heroes.newCore();
  private final ActorRecord lent = HeroWorlds.spawn(core, new Hero());
  private final Recalls recalls = new Recalls(100);

  @Test
  void theTimeCountsFromTheFirstTickAndARepeatDoesNotExtendIt() {
    lent.isDelegated = true;
    recalls.add(lent);

    assertThat(recalls.overdue(5_000)).isEmpty();
    recalls.add(lent);
    assertThat(recalls.overdue(5_100)).isEmpty();
    assertThat(recalls.overdue(5_101)).containsExactly(lent);
    assertThat(recalls.isRecalled(lent)).isTrue();
    recalls.remove(lent);
    assertThat(recalls.isRecalled(lent)).isFalse();
  }

  @Test
  void aChildIsRecalledWithItsRoot() {
    ActorRecord child = HeroWorlds.spawn(core, new Hero());
    core.families.setParent(child, lent);
    lent.isDelegated = true;
    recalls.add(lent);

    assertThat(recalls.isRecalled(child)).isFalse();
    child.isDelegated = true;
    assertThat(recalls.isRecalled(child)).isTrue();
  }

  @Test
  void anActorThatIsNotLentAnyMoreIsForgotten() {
    recalls.add(lent);

    assertThat(recalls.overdue(1_000)).isEmpty();
    assertThat(recalls.isEmpty()).isTrue();
  }
}
