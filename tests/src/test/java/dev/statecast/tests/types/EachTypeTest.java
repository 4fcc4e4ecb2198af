package dev.statecast.tests.types;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.annotations.ReplicatedStruct;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** Each supported type arrives, and follows a change that is made in place. */
@SuppressWarnings("JdkObsolete") // Old games use these classes.
class EachTypeTest extends ServerAndClient {
  enum Element {
    FIRE,
    WATER,
    EARTH
  }

  record Gem(String name, int carats) {}

  sealed interface Spell {}

  record Bolt(int damage) implements Spell {}

  record Ward(List<Element> against) implements Spell {}

  record Fizzle() implements Spell {}

  @ReplicatedStruct
  static class TalentNode {
    int rank;
    transient int cached;
    List<TalentNode> unlocks = new ArrayList<>();
  }

  @Replicated
  static class ArrayShelf {
    @ReplicatedProperty boolean[] flags;
    @ReplicatedProperty byte[] bytes;
    @ReplicatedProperty short[] shorts;
    @ReplicatedProperty char[] chars;
    @ReplicatedProperty int[] ints;
    @ReplicatedProperty long[] longs;
    @ReplicatedProperty float[] floats;
    @ReplicatedProperty double[][] doubles;
    @ReplicatedProperty Gem[] gems;
  }

  @Replicated
  static class CollectionShelf {
    @ReplicatedProperty List<String> list;
    @ReplicatedProperty LinkedList<String> linked;
    @ReplicatedProperty ArrayDeque<String> deque;
    @ReplicatedProperty HashSet<String> hashed;
    @ReplicatedProperty TreeSet<String> sorted;
    @ReplicatedProperty EnumSet<Element> elements;
    @ReplicatedProperty EnumMap<Element, Integer> resistances;
    @ReplicatedProperty TreeMap<Integer, String> ranks;
    @ReplicatedProperty Map<String, List<Gem>> pouches;
  }

  @Replicated
  static class ValueShelf {
    @ReplicatedProperty UUID id;
    @ReplicatedProperty Instant born;
    @ReplicatedProperty Duration age;
    @ReplicatedProperty BitSet explored;
    @ReplicatedProperty Optional<Gem> favourite;
    @ReplicatedProperty Spell spell;
    @ReplicatedProperty TalentNode talents;
  }

  @Test
  void arrays() {
    ArrayShelf shelf = new ArrayShelf();
    shelf.flags = new boolean[] {true, false};
    shelf.bytes = new byte[] {Byte.MIN_VALUE, 0};
    shelf.shorts = new short[] {Short.MIN_VALUE, 0};
    shelf.chars = new char[] {Character.MAX_VALUE, 0};
    shelf.ints = new int[] {Integer.MIN_VALUE, 0};
    shelf.longs = new long[] {Long.MIN_VALUE, 0};
    shelf.floats = new float[] {Float.NaN, 0};
    shelf.doubles = new double[][] {{Double.MIN_VALUE, 0}, {}};
    shelf.gems = new Gem[] {new Gem("ruby", 1), null};
    ArrayShelf copy = replicate(shelf);
    assertThat(arraysOf(copy)).isEqualTo(arraysOf(shelf));

    shelf.flags[1] = true;
    shelf.bytes[1] = 1;
    shelf.shorts[1] = 2;
    shelf.chars[1] = 'c';
    shelf.ints[1] = 3;
    shelf.longs[1] = 4;
    shelf.floats[1] = -0f;
    shelf.doubles[0][1] = -0d;
    shelf.gems[1] = new Gem("opal", 2);
    network.tick();

    assertThat(arraysOf(copy)).isEqualTo(arraysOf(shelf));
  }

  @Test
  void collections() {
    CollectionShelf shelf = new CollectionShelf();
    shelf.list = new ArrayList<>(List.of("b"));
    shelf.linked = new LinkedList<>(shelf.list);
    shelf.deque = new ArrayDeque<>(shelf.list);
    shelf.hashed = new HashSet<>(shelf.list);
    shelf.sorted = new TreeSet<>(shelf.list);
    shelf.elements = EnumSet.of(Element.EARTH);
    shelf.resistances = new EnumMap<>(Map.of(Element.WATER, 1));
    shelf.ranks = new TreeMap<>(Map.of(2, "second"));
    shelf.pouches = Map.of("left", new ArrayList<>());
    CollectionShelf copy = replicate(shelf);

    List.of(shelf.list, shelf.linked, shelf.deque, shelf.hashed, shelf.sorted)
        .forEach(each -> each.add("a"));
    shelf.elements.add(Element.FIRE);
    shelf.resistances.put(Element.FIRE, 5);
    shelf.ranks.put(1, "first");
    shelf.pouches.get("left").add(new Gem("ruby", 1));
    network.tick();

    assertThat(copy.list).containsExactly("b", "a").inOrder();
    assertThat(copy.linked).containsExactly("b", "a").inOrder();
    assertThat(copy.deque).containsExactly("b", "a").inOrder();
    assertThat(copy.hashed).containsExactly("a", "b");
    assertThat(copy.sorted).containsExactly("a", "b").inOrder();
    assertThat(copy.elements).containsExactly(Element.FIRE, Element.EARTH).inOrder();
    assertThat(copy.resistances).containsExactly(Element.FIRE, 5, Element.WATER, 1).inOrder();
    assertThat(copy.ranks).containsExactly(1, "first", 2, "second").inOrder();
    assertThat(copy.pouches).containsExactly("left", List.of(new Gem("ruby", 1)));
  }

  @Test
  void valuesOfTheJdk() {
    ValueShelf shelf = new ValueShelf();
    shelf.id = new UUID(Long.MIN_VALUE, -1);
    shelf.born = Instant.MIN;
    shelf.age = Duration.ofNanos(-1);
    shelf.explored = BitSet.valueOf(new long[] {-1, 0, 1});
    shelf.favourite = Optional.of(new Gem("ruby", 1));
    ValueShelf copy = replicate(shelf);
    assertThat(jdkValuesOf(copy)).isEqualTo(jdkValuesOf(shelf));

    shelf.id = new UUID(0, -1);
    shelf.born = Instant.MAX;
    shelf.age = Duration.ZERO;
    shelf.explored.clear(128);
    shelf.favourite = Optional.empty();
    network.tick();

    assertThat(jdkValuesOf(copy)).isEqualTo(jdkValuesOf(shelf));
  }

  @Test
  void eachCaseOfASealedInterface() {
    ValueShelf shelf = new ValueShelf();
    ValueShelf copy = replicate(shelf);
    for (Spell spell :
        Arrays.asList(
            new Bolt(3),
            new Bolt(0),
            new Ward(List.of(Element.FIRE)),
            new Fizzle(),
            null,
            new Bolt(3))) {
      shelf.spell = spell;
      network.tick();
      assertThat(copy.spell).isEqualTo(spell);
    }
  }

  @Test
  void aStructThatHoldsItsOwnKindLeavesTransientFieldsAtHome() {
    ValueShelf shelf = new ValueShelf();
    shelf.talents = new TalentNode();
    shelf.talents.cached = 9;
    shelf.talents.unlocks.add(new TalentNode());
    ValueShelf copy = replicate(shelf);

    shelf.talents.unlocks.get(0).rank = 2;
    network.tick();

    assertThat(copy.talents.unlocks.get(0).rank).isEqualTo(2);
    assertThat(copy.talents.cached).isEqualTo(0);
  }

  private static String arraysOf(ArrayShelf s) {
    return Arrays.deepToString(
        new Object[] {
          s.flags, s.bytes, s.shorts, s.chars, s.ints, s.longs, s.floats, s.doubles, s.gems
        });
  }

  private static List<Object> jdkValuesOf(ValueShelf shelf) {
    return List.of(shelf.id, shelf.born, shelf.age, shelf.explored, shelf.favourite);
  }
}
