package dev.statecast.internal.state;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.Limits;
import dev.statecast.NetId;
import dev.statecast.annotations.Condition;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.state.Heroes.Hero;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class StateTest {
  private final Environment env =
      new Environment(Heroes.SCHEMA.model(), Limits.defaults(), () -> 0);
  private final Actors actors = new Actors(env);
  private final Channels channels = new Channels(env, actors);

  @Test
  void theLastRowFillsTheGapOfARemovedOne() {
    ActorRecord first = add(1);
    ActorRecord second = add(2);
    ActorRecord third = add(3);

    actors.remove(first);

    assertThat(third.row).isEqualTo(0);
    assertThat(third.table.netId(0)).isEqualTo(3);
    assertThat(actors.records()).containsExactly(second, third);
    assertThat(actors.recordOf(first.actor())).isNull();
  }

  @Test
  void awakeRowsComeFirst() {
    ActorRecord asleep = add(1);
    ActorRecord awake = add(2);

    awake.table.setAwake(awake, true);

    assertThat(awake.table.awake()).isEqualTo(1);
    assertThat(List.of(awake.row, asleep.row)).containsExactly(0, 1).inOrder();
  }

  @Test
  void aRowKnowsItsChannelWhileItHasOnlyOne() {
    ActorRecord hero = add(1);
    ChannelState room = channels.create(ChannelState.Kind.SHARED);

    channels.add(hero, room);
    assertThat(hero.table.onlyChannel(hero.row)).isEqualTo(room.index);

    channels.add(hero, channels.global);
    assertThat(hero.table.onlyChannel(hero.row)).isEqualTo(0);

    channels.move(hero, channels.global);
    assertThat(hero.table.onlyChannel(hero.row)).isEqualTo(channels.global.index);
    assertThat(room.isEmpty()).isTrue();
  }

  @Test
  void aSecretActorStaysInItsChannelButIsNoMember() {
    ActorRecord hero = add(1);
    channels.add(hero, channels.global);

    channels.setSecrecy(hero, Condition.OWNER_ONLY);
    assertThat(channels.global.memberCount()).isEqualTo(0);
    assertThat(channels.global.occupants()).containsExactly(hero);

    channels.setSecrecy(hero, null);
    assertThat(channels.global.member(hero.indexIn(channels.global))).isEqualTo(hero);
  }

  @Test
  void aClosedChannelIsForgottenAndItsIndexUsedAgain() {
    ChannelState room = channels.create(ChannelState.Kind.SHARED);
    channels.add(add(1), room);

    channels.close(room);
    channels.sweep();

    assertThat(channels.shared()).containsExactly(channels.global);
    assertThat(channels.create(ChannelState.Kind.SHARED).index).isEqualTo(room.index);
  }

  @Test
  void aSearchFindsOnlyTheSlotsThatChangedAfterAStamp() {
    SlotStamps stamps = new SlotStamps();
    stamps.reserve(1000);
    stamps.set(3, 1);
    stamps.set(255, 2);
    stamps.set(999, 3);

    List<Integer> found = new ArrayList<>();
    for (int slot = stamps.next(0, 1000, 1); slot < 1000; slot = stamps.next(slot + 1, 1000, 1)) {
      found.add(slot);
    }

    assertThat(found).containsExactly(255, 999).inOrder();
  }

  @Test
  void aTargetLearnsOfItsActorsEnd() {
    ReferenceTracker tracker = new ReferenceTracker(env, actors);
    ActorRecord hero = add(7);
    List<String> heard = new ArrayList<>();
    tracker.listeners.add((target, hasDied) -> heard.add(target.netId + " " + hasDied));
    assertThat(tracker.ofNetId(7).actor).isSameInstanceAs(hero.actor());

    tracker.setActor(7, null);
    actors.remove(hero);
    tracker.tellHolders();
    tracker.sweep();

    assertThat(heard).containsExactly("7 true");
    assertThat(tracker.find(7)).isNull();
  }

  @Test
  void aFreedNetIdRestsForTheHorizon() {
    NetIds netIds = new NetIds(env, List.of(), 5, 1);
    int netId = netIds.allocate();
    assertThat(NetId.connectionId(netId)).isEqualTo(5);
    netIds.free(netId);

    env.nowNanos = env.limits.horizon().toNanos() - 1;
    netIds.releaseRested();
    assertThat(netIds.reserve(netId)).isFalse();

    env.nowNanos++;
    netIds.releaseRested();
    assertThat(netIds.reserve(netId)).isTrue();
  }

  private ActorRecord add(int netId) {
    ActorRecord record = new ActorRecord(netId, actors.table(env.schema.require(Hero.class)));
    actors.add(record);
    actors.attach(record, new Hero());
    return record;
  }
}
