package dev.statecast.internal.authority;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.internal.state.ActorProperty;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Heroes;
import dev.statecast.internal.state.Heroes.Hero;
import dev.statecast.internal.tick.Core;
import dev.statecast.internal.value.AbsentMerge.Cell;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class AuthorityTest {
  private static final int GOLD = 0;
  private static final int BORN = 2;

  private final Core core = Heroes.newCore();
  private final Hero hero = new Hero();
  private final ActorRecord record = core.authority.spawn(hero, core.channels.global);

  @Test
  void aDiffStampsOnlyWhatHasChanged() {
    send();
    int first = core.env.sentStamp;
    send();
    assertThat(core.channels.global.changedStamp).isEqualTo(first);

    hero.gold = 5;
    send();

    assertThat(bits(property(GOLD).stored())).isEqualTo(5);
    assertThat(core.channels.global.changedStamp).isEqualTo(core.env.sentStamp);
  }

  @Test
  void aDormantActorIsDiffedOnceForEachWaking() {
    core.dormancy.setDormant(hero, true);
    send();
    hero.gold = 5;
    send();
    assertThat(bits(property(GOLD).stored())).isEqualTo(0);

    core.dormancy.wake(hero);
    send();
    hero.gold = 6;
    send();

    assertThat(bits(property(GOLD).stored())).isEqualTo(5);
  }

  @Test
  void theFirstSendFreezesAnInitialOnlyValue() {
    hero.born = 1;
    assertThat(property(BORN).hasFirstValue()).isFalse();
    send();
    hero.born = 2;
    send();

    assertThat(bits(property(BORN).firstValue())).isEqualTo(1);
  }

  @Test
  void aComponentKeepsItsNetIdWhenItMovesAndEndsWhenDropped() {
    Hero pet = new Hero();
    Hero other = new Hero();
    core.authority.spawn(other, null);
    hero.pet = pet;
    send();
    int netId = core.actors.netId(pet);
    assertThat(core.families.parent(pet)).isSameInstanceAs(hero);

    hero.pet = null;
    other.pet = pet;
    send();
    assertThat(core.actors.netId(pet)).isEqualTo(netId);
    assertThat(core.families.children(other)).containsExactly(pet);

    other.pet = null;
    send();
    assertThat(core.actors.recordOf(pet)).isNull();
  }

  @Test
  void noActorBecomesItsOwnAncestor() {
    Hero child = new Hero();
    core.authority.spawn(child, null);
    core.families.setParent(child, hero);

    assertThrows(IllegalArgumentException.class, () -> core.families.setParent(hero, child));
    assertThat(core.families.parent(hero)).isNull();
  }

  @Test
  void hooksTellAnEndFromANewNetId() {
    List<String> heard = new ArrayList<>();
    core.authority.hooks.add(
        new ActorHook() {
          @Override
          public void ending(ActorRecord actor) {
            heard.add("ending " + actor.netId);
          }

          @Override
          public void renumbered(ActorRecord old, ActorRecord actor) {
            heard.add(old.netId + " is " + actor.netId);
          }
        });

    ActorRecord renumbered = core.authority.renumber(record);
    core.authority.despawn(hero);

    assertThat(heard)
        .containsExactly(record.netId + " is " + renumbered.netId, "ending " + renumbered.netId)
        .inOrder();
  }

  private void send() {
    core.loop.tick(false, true);
  }

  private ActorProperty property(int index) {
    return new ActorProperty(record, record.model(), record.model().layout.fields[index]);
  }

  private static long bits(Cell cell) {
    return cell.rows().bits(cell.row(), cell.field());
  }
}
