package dev.statecast.tests.types;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.World;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** References of any declared type, at any depth, follow their targets as those come and go. */
@SuppressWarnings("JdkObsolete") // Old games use these classes.
class ReferencesTest extends ServerAndClient {
  interface Huntable {}

  @Replicated
  abstract static class WildThing {}

  /** Like many games' entities, it is equal to another by a field that is itself replicated. */
  @Replicated
  static final class WildDeer extends WildThing implements Huntable {
    @ReplicatedProperty int tag;

    @Override
    public boolean equals(Object other) {
      return other instanceof WildDeer deer && deer.tag == tag;
    }

    @Override
    public int hashCode() {
      return tag;
    }
  }

  @Replicated
  static class WildTrap<T> extends WildThing {
    @ReplicatedProperty int uses;
    T bait;
  }

  record Sighting(WildDeer deer) {}

  @Replicated
  static class WildHunter {
    @ReplicatedProperty Huntable prey;
    @ReplicatedProperty WildThing nearest;
    @ReplicatedProperty WildTrap<String> trap;
    @ReplicatedProperty List<? extends WildThing> seen;
    @ReplicatedProperty final List<WildDeer> list = new ArrayList<>();
    @ReplicatedProperty final ArrayDeque<WildDeer> queue = new ArrayDeque<>();
    @ReplicatedProperty final Set<WildDeer> set = new HashSet<>();
    @ReplicatedProperty final Map<WildDeer, Integer> keys = new HashMap<>();
    @ReplicatedProperty final Map<String, WildDeer> values = new HashMap<>();
    @ReplicatedProperty final Hashtable<String, WildDeer> table = new Hashtable<>();
    @ReplicatedProperty final Set<Sighting> sightings = new LinkedHashSet<>();
    @ReplicatedProperty Optional<WildDeer> optional;
  }

  private final WildHunter hunter = new WildHunter();

  @Test
  void typedAsAnInterfaceAnAbstractLayerAGenericClassOrAWildcard() {
    WildDeer deer = deer(1);
    hunter.prey = deer;
    hunter.seen = List.of(deer);
    hunter.trap = new WildTrap<>();
    hunter.trap.uses = 3;
    hunter.nearest = hunter.trap;
    server.spawn(deer);
    server.spawn(hunter.trap);

    WildHunter copy = replicate(hunter);

    assertThat(copy.prey).isSameInstanceAs(replica(client, deer));
    assertThat(copy.trap).isSameInstanceAs(replica(client, hunter.trap));
    assertThat(copy.nearest).isSameInstanceAs(copy.trap);
    assertThat(copy.seen.get(0)).isSameInstanceAs(copy.prey);
    assertThat(copy.trap.uses).isEqualTo(3);
  }

  @Test
  void insideCollectionsAsTheTargetComesGoesAndComesAgain() {
    WildDeer deer = deer(1);
    holdEverywhere(deer);
    WildHunter copy = replicate(hunter);
    for (int life = 0; life < 2; life++) {
      assertHoldsNothing(copy);
      assertHolds(copy, replicate(deer));
      server.despawn(deer);
      network.tick();
    }
    assertHoldsNothing(copy);
  }

  @Test
  void actorsAreHashedOnlyOnceTheirOwnFieldsHaveArrived() {
    server.spawn(hunter);
    for (int tag = 1; tag <= 3; tag++) {
      WildDeer deer = deer(tag);
      server.spawn(deer);
      hunter.set.add(deer);
      hunter.keys.put(deer, tag);
    }
    network.tick();

    for (World world : List.of(client, lateJoiner())) {
      assertThat(replica(world, hunter).set).containsExactly(deer(1), deer(2), deer(3));
      assertThat(replica(world, hunter).keys.get(deer(2))).isEqualTo(2);
    }
  }

  @Test
  void keysThatDifferOnlyInActorsThatAreGoneBecomeOne() {
    List<WildDeer> herd = List.of(deer(1), deer(2));
    herd.forEach(server::spawn);
    herd.forEach(deer -> hunter.sightings.add(new Sighting(deer)));
    WildHunter copy = replicate(hunter);
    assertThat(copy.sightings).hasSize(2);

    herd.forEach(server::despawn);
    network.tick();

    assertThat(copy.sightings).containsExactly(new Sighting(null));
  }

  private void holdEverywhere(WildDeer deer) {
    hunter.list.add(deer);
    hunter.queue.add(deer);
    hunter.set.add(deer);
    hunter.keys.put(deer, 7);
    hunter.values.put("prey", deer);
    hunter.table.put("prey", deer);
    hunter.sightings.add(new Sighting(deer));
    hunter.optional = Optional.of(deer);
  }

  private static void assertHolds(WildHunter copy, WildDeer deer) {
    List<WildDeer> held = new ArrayList<>(copy.list);
    held.addAll(copy.queue);
    held.addAll(copy.set);
    held.addAll(copy.keys.keySet());
    held.addAll(copy.values.values());
    held.addAll(copy.table.values());
    copy.sightings.forEach(sighting -> held.add(sighting.deer()));
    held.add(copy.optional.orElseThrow());
    assertThat(held).hasSize(8);
    held.forEach(each -> assertThat(each).isSameInstanceAs(deer));
    assertThat(copy.keys).containsExactly(deer, 7);
  }

  private static void assertHoldsNothing(WildHunter copy) {
    assertThat(copy.list).isEqualTo(Collections.singletonList(null));
    assertThat(copy.queue).isEmpty();
    assertThat(copy.set).isEmpty();
    assertThat(copy.keys).isEmpty();
    assertThat(copy.values).containsExactly("prey", null);
    assertThat(copy.table).isEmpty();
    assertThat(copy.sightings).containsExactly(new Sighting(null));
    assertThat(copy.optional).isEmpty();
  }

  private static WildDeer deer(int tag) {
    WildDeer deer = new WildDeer();
    deer.tag = tag;
    return deer;
  }
}
