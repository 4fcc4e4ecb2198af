package dev.statecast.tests.saves;

import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import java.time.Instant;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.UUID;

/** One property of each kind that the format has. The version 1 save holds one of these. */
@Replicated
public class SavedValues extends SavedItem {
  enum Element {
    FIRE,
    WATER,
    AIR
  }

  record Stack(String kind, int count) {
    Stack {
      if (count < 0) {
        throw new IllegalArgumentException("a count cannot be negative");
      }
    }
  }

  sealed interface Order {}

  record Wait(float seconds) implements Order {}

  record Carry(List<Stack> load) implements Order {}

  @ReplicatedProperty boolean flag = true;
  @ReplicatedProperty byte tiny;
  @ReplicatedProperty short small;
  @ReplicatedProperty char letter;
  @ReplicatedProperty private int whole = 7;
  @ReplicatedProperty long large;
  @ReplicatedProperty float real;
  @ReplicatedProperty double precise;
  @ReplicatedProperty Integer boxed = 1;
  @ReplicatedProperty String text = "initial";
  @ReplicatedProperty byte[] bytes;
  @ReplicatedProperty int[] numbers;
  @ReplicatedProperty Element element = Element.AIR;
  @ReplicatedProperty Stack stack;
  @ReplicatedProperty Order order;
  @ReplicatedProperty Optional<String> title = Optional.empty();
  @ReplicatedProperty UUID id;
  @ReplicatedProperty Instant born;
  @ReplicatedProperty BitSet seen;
  @ReplicatedProperty Set<Element> known = new LinkedHashSet<>();
  @ReplicatedProperty Map<String, List<Stack>> chests = new LinkedHashMap<>();

  /** Every value that can be is zero or null, unlike its initializer's. */
  static SavedValues zeros() {
    SavedValues values = new SavedValues();
    values.name = null;
    values.flag = false;
    values.whole = 0;
    values.boxed = null;
    values.text = null;
    values.element = null;
    values.title = null;
    values.known = null;
    values.chests = null;
    return values;
  }

  static SavedValues edges() {
    SavedValues values = new SavedValues();
    values.name = "relic";
    values.tiny = Byte.MIN_VALUE;
    values.small = Short.MAX_VALUE;
    values.letter = Character.MAX_VALUE;
    values.whole = Integer.MIN_VALUE;
    values.large = Long.MAX_VALUE;
    values.real = -0f;
    values.precise = Double.NaN;
    values.boxed = -1;
    values.text = "\"quoted\"\n\\ <ß> 世 😀";
    values.bytes = new byte[] {0, -1, 127};
    values.numbers = new int[] {3, -2, 1};
    values.element = Element.WATER;
    values.stack = new Stack("arrow", 20);
    values.order = new Carry(Arrays.asList(new Stack("ore", 1), null));
    values.title = Optional.of("Sir");
    values.id = new UUID(1, -2);
    values.born = Instant.ofEpochSecond(1_700_000_000, 5);
    values.seen = BitSet.valueOf(new long[] {5, 1});
    values.known.addAll(List.of(Element.WATER, Element.FIRE));
    values.chests.put("z", List.of(new Stack(null, 0)));
    values.chests.put("a", List.of());
    values.chests.put("m", null);
    return values;
  }

  static SavedValues random(Random random) {
    SavedValues values = edges();
    values.flag = random.nextBoolean();
    values.tiny = (byte) random.nextInt();
    values.small = (short) random.nextInt();
    values.letter = (char) random.nextInt();
    values.whole = random.nextInt() >> random.nextInt(32);
    values.large = random.nextLong() >> random.nextInt(64);
    values.real = Float.intBitsToFloat(random.nextInt());
    values.precise = Double.longBitsToDouble(random.nextLong());
    values.numbers = random.ints(random.nextInt(200)).toArray();
    values.order = new Wait(random.nextBoolean() ? Float.NEGATIVE_INFINITY : random.nextFloat());
    return values;
  }

  /** The values in a form that compares by content and by order. */
  List<Object> content() {
    return Arrays.asList(
        name,
        flag,
        tiny,
        small,
        letter,
        whole,
        large,
        real,
        precise,
        boxed,
        text,
        Arrays.toString(bytes),
        Arrays.toString(numbers),
        element,
        stack,
        order,
        title,
        id,
        born,
        seen,
        String.valueOf(known),
        String.valueOf(chests));
  }
}
