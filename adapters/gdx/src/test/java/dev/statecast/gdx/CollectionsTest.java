package dev.statecast.gdx;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.badlogic.gdx.math.GridPoint2;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.ArrayMap;
import com.badlogic.gdx.utils.Bits;
import com.badlogic.gdx.utils.BooleanArray;
import com.badlogic.gdx.utils.ByteArray;
import com.badlogic.gdx.utils.CharArray;
import com.badlogic.gdx.utils.DelayedRemovalArray;
import com.badlogic.gdx.utils.FloatArray;
import com.badlogic.gdx.utils.IdentityMap;
import com.badlogic.gdx.utils.IntArray;
import com.badlogic.gdx.utils.IntFloatMap;
import com.badlogic.gdx.utils.IntIntMap;
import com.badlogic.gdx.utils.IntMap;
import com.badlogic.gdx.utils.IntSet;
import com.badlogic.gdx.utils.LongArray;
import com.badlogic.gdx.utils.LongMap;
import com.badlogic.gdx.utils.LongQueue;
import com.badlogic.gdx.utils.ObjectFloatMap;
import com.badlogic.gdx.utils.ObjectIntMap;
import com.badlogic.gdx.utils.ObjectLongMap;
import com.badlogic.gdx.utils.ObjectMap;
import com.badlogic.gdx.utils.ObjectSet;
import com.badlogic.gdx.utils.OrderedMap;
import com.badlogic.gdx.utils.OrderedSet;
import com.badlogic.gdx.utils.Queue;
import com.badlogic.gdx.utils.ShortArray;
import com.badlogic.gdx.utils.SnapshotArray;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CollectionsTest extends Copies {
  @Replicated
  static class Crew {
    @ReplicatedProperty int rank;
  }

  @Replicated
  static class Fleet {
    @ReplicatedProperty(component = true)
    Array<Crew> members = new Array<>(false, 4, Crew[]::new);

    @ReplicatedProperty final ObjectSet<Crew> awake = new ObjectSet<>();
    @ReplicatedProperty final IdentityMap<Crew, String> names = new IdentityMap<>();
    @ReplicatedProperty Array<Vector2> path;
    @ReplicatedProperty Array<String> log = new SnapshotArray<>();
    @ReplicatedProperty final SnapshotArray<String> snapshot = new SnapshotArray<>(String[]::new);
    @ReplicatedProperty final DelayedRemovalArray<String> delayed = new DelayedRemovalArray<>();
  }

  @Replicated
  static class Hold {
    @ReplicatedProperty BooleanArray booleans = new BooleanArray();
    @ReplicatedProperty ByteArray bytes = new ByteArray();
    @ReplicatedProperty CharArray chars = new CharArray();
    @ReplicatedProperty ShortArray shorts = new ShortArray();
    @ReplicatedProperty final IntArray ints = new IntArray();
    @ReplicatedProperty LongArray longs = new LongArray();

    @ReplicatedProperty(precision = 0.5)
    FloatArray floats = new FloatArray();

    @ReplicatedProperty LongQueue turns = new LongQueue();
    @ReplicatedProperty Bits bits = new Bits();
    @ReplicatedProperty final Queue<String> queue = new Queue<>(1);
    @ReplicatedProperty final IntMap<Vector2> byInt = new IntMap<>();
    @ReplicatedProperty LongMap<String> byLong = new LongMap<>();
    @ReplicatedProperty IntIntMap intInts = new IntIntMap();
    @ReplicatedProperty IntFloatMap intFloats = new IntFloatMap();
    @ReplicatedProperty ObjectIntMap<String> toInt = new ObjectIntMap<>();
    @ReplicatedProperty ObjectLongMap<String> toLong = new ObjectLongMap<>();
    @ReplicatedProperty ObjectFloatMap<String> toFloat = new ObjectFloatMap<>();
    @ReplicatedProperty final ObjectMap<GridPoint2, String> map = new ObjectMap<>();
    @ReplicatedProperty final OrderedMap<String, Integer> orderedMap = new OrderedMap<>();
    @ReplicatedProperty ObjectMap<String, Integer> secretlyOrdered = new OrderedMap<>();

    @ReplicatedProperty
    ArrayMap<String, Integer> arrayMap = new ArrayMap<>(true, 2, String[]::new, Integer[]::new);

    @ReplicatedProperty ObjectSet<String> set = new ObjectSet<>();
    @ReplicatedProperty OrderedSet<String> orderedSet = new OrderedSet<>();
    @ReplicatedProperty IntSet intSet = new IntSet();

    Hold add(int... numbers) {
      for (int n : numbers) {
        String text = "n" + n;
        booleans.add(n > 0);
        bytes.add((byte) n);
        chars.add((char) n);
        shorts.add((short) n);
        ints.add(n);
        longs.add(n);
        floats.add(n);
        turns.addFirst(n);
        bits.set(Math.abs(n));
        queue.addFirst(text);
        byInt.put(n, new Vector2(n, 1));
        byLong.put(n, text);
        intInts.put(n, -n);
        intFloats.put(n, n / 3f);
        toInt.put(text, n);
        toLong.put(text, n);
        toFloat.put(text, n / 3f);
        map.put(new GridPoint2(n, 1), text);
        orderedMap.put(text, n);
        secretlyOrdered.put(text, n);
        arrayMap.put(text, n);
        set.add(text);
        orderedSet.add(text);
        intSet.add(n);
      }
      return this;
    }

    List<Object> content() {
      return List.of(
          booleans,
          bytes,
          chars,
          shorts,
          ints,
          longs,
          floats,
          turns,
          bits,
          queue,
          byInt,
          byLong,
          intInts,
          intFloats,
          toInt,
          toLong,
          toFloat,
          map,
          orderedMap.toString(),
          secretlyOrdered.toString(),
          arrayMap.toString(),
          arrayMap.keys.getClass(),
          set,
          orderedSet.toString(),
          intSet);
    }
  }

  @Test
  void everyCollectionKeepsItsContentAndOrder() throws IOException {
    Hold hold = new Hold().add(900, 0, -300, 7000);
    eachCopy(hold, copy -> assertThat(copy.content()).isEqualTo(hold.content()));

    hold.add(5, 600, 4);
    hold.ints.removeIndex(0);
    hold.byInt.remove(0);
    hold.orderedMap.orderedKeys().reverse();
    hold.orderedSet.orderedItems().swap(0, 3);
    hold.arrayMap.removeIndex(1);
    hold.set.clear();
    eachCopy(hold, copy -> assertThat(copy.content()).isEqualTo(hold.content()));
  }

  @Replicated
  static class Roster {
    @ReplicatedProperty Array<? extends Crew> members;
    @ReplicatedProperty ObjectMap<String, ? extends Array<? extends Vector2>> routes;
    @ReplicatedProperty final ObjectSet<? extends Crew> awake;

    Roster(ObjectSet<? extends Crew> awake) {
      this.awake = awake;
    }
  }

  @Test
  void aWildcardTravelsAsItsBound() throws IOException {
    Crew crew = new Crew();
    crew.rank = 3;
    ObjectMap<String, Array<Vector2>> routes = new ObjectMap<>();
    routes.put("home", Array.with(new Vector2(1, 2)));
    Roster roster = new Roster(ObjectSet.with(crew));
    roster.members = Array.with(crew);
    roster.routes = routes;
    server.spawn(roster);
    server.spawn(crew);
    server.setParent(crew, roster);

    eachCopy(
        roster,
        copy -> {
          assertThat(copy.members.first().rank).isEqualTo(3);
          assertThat(copy.awake.first()).isSameInstanceAs(copy.members.first());
          assertThat(copy.routes).isEqualTo(routes);
        });
  }

  @Test
  void precisionReachesTheElements() {
    Hold hold = new Hold();
    hold.floats.add(1.4f);
    assertThat(replica(hold).floats.first()).isEqualTo(1.5f);
  }

  @Test
  void anArrayKeepsItsClassItsElementClassAndItsFlag() throws IOException {
    Fleet fleet = new Fleet();
    fleet.members.add(new Crew(), new Crew());
    fleet.members.peek().rank = 3;
    fleet.awake.add(fleet.members.peek());
    fleet.names.put(fleet.members.peek(), "Ada");
    fleet.path = new Array<>(false, 1, Vector2[]::new);
    fleet.path.add(new Vector2(1, 2));
    fleet.log.add("left");

    eachCopy(
        fleet,
        copy -> {
          Crew[] members = copy.members.items;
          Vector2[] path = copy.path.items;
          assertThat(members[1].rank).isEqualTo(3);
          assertThat(copy.awake.first()).isSameInstanceAs(members[1]);
          assertThat(copy.names.get(members[1])).isEqualTo("Ada");
          assertThat(path[0]).isEqualTo(new Vector2(1, 2));
          assertThat(List.of(copy.members.ordered, copy.path.ordered, copy.log.ordered))
              .containsExactly(false, false, true)
              .inOrder();
          assertThat(copy.log).isInstanceOf(SnapshotArray.class);
        });
  }

  @Test
  void anArrayThatWasNullHasItsClassAgain() {
    Fleet fleet = new Fleet();
    fleet.log = null;
    Fleet replica = replica(fleet);

    fleet.log = SnapshotArray.with("back");
    network.settle();

    assertThat(replica.log).isInstanceOf(SnapshotArray.class);
  }

  @Test
  void aDespawnedActorLeavesItsSets() {
    Fleet fleet = new Fleet();
    Crew crew = new Crew();
    fleet.members.add(crew);
    fleet.awake.add(crew);
    Fleet replica = replica(fleet);

    fleet.members.clear();
    network.settle();

    assertThat(replica.awake).isEmpty();
    assertThat(replica.members.items[0]).isNull();
  }

  @Test
  void theGameMayBeIteratingDuringATick() {
    Hold hold = new Hold().add(1, 2, 3);
    Hold replica = replica(hold);
    int visits = 0;

    // Each table has two iterators, and these loops use both.
    for (Hold side : List.of(hold, replica)) {
      for (IntMap.Entry<Vector2> outer : side.byInt) {
        for (ObjectMap.Entry<GridPoint2, String> entry : side.map) {
          for (String element : side.set) {
            hold.byInt.get(outer.key).x++;
            hold.map.put(new GridPoint2(entry.key), element);
            network.tick();
            visits++;
          }
        }
      }
    }

    assertThat(visits).isEqualTo(2 * 27);
  }

  @Test
  void aReplicaMayBeBetweenBeginAndEnd() {
    Fleet fleet = new Fleet();
    fleet.snapshot.add("old");
    fleet.delayed.add("old", "older");
    Fleet replica = replica(fleet);
    String[] snapshot = replica.snapshot.begin();
    replica.delayed.begin();

    fleet.snapshot.set(0, "new");
    fleet.delayed.removeIndex(0);
    network.settle();

    assertThat(snapshot[0]).isEqualTo("old");
    replica.snapshot.end();
    replica.delayed.end();
    assertThat(replica.snapshot).containsExactly("new");
    assertThat(replica.delayed).containsExactly("older");
  }

  @Test
  void anUnchangedCollectionMakesNoGarbage() {
    List<Object> many = new ArrayList<>();
    for (int i = 0; i < 100; i++) {
      Fleet fleet = new Fleet();
      fleet.members.add(new Crew());
      fleet.awake.add(fleet.members.first());
      fleet.names.put(fleet.members.first(), "Ada");
      many.addAll(List.of(fleet, new Hold().add(1000, 0, -2000)));
    }
    assertThat(garbagePerTick(many) - garbagePerTick(List.of(new Hold(), new Fleet())))
        .isLessThan(100);
  }

  @Test
  void keysThatCrowdATableAreRefusedAndAGridIsNot() {
    List<Integer> crowded =
        IntStream.range(0, 1 << 20)
            .filter(key -> (key * 0x9E3779B97F4A7C15L) >>> 55 == 0)
            .boxed()
            .toList();
    assertThat(assertThrows(IllegalArgumentException.class, () -> Tables.roomFor(crowded)))
        .hasMessageThat()
        .contains("collide");

    List<GridPoint2> grid =
        IntStream.range(0, 512 * 409).mapToObj(i -> new GridPoint2(i % 512, i / 512)).toList();
    assertThat(Tables.roomFor(grid)).isAtLeast(grid.size());
  }
}
