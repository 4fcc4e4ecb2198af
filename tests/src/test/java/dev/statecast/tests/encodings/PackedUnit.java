package dev.statecast.tests.encodings;

import dev.statecast.World;
import dev.statecast.annotations.Condition;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;

/** A property for each form that the packed encoding has. */
@Replicated
class PackedUnit {
  static final int PROPERTIES = 20;
  private static final double[] ODD = {Double.NaN, Double.NEGATIVE_INFINITY, -0.0, 3e7, -1e30};

  enum Stance {
    LOW,
    HIGH
  }

  sealed interface Errand {}

  record Rest() implements Errand {}

  record Fetch(float x, Double y, String what, PackedUnit from) implements Errand {}

  @ReplicatedProperty boolean flag;
  @ReplicatedProperty byte tiny;
  @ReplicatedProperty short small;
  @ReplicatedProperty char letter;
  @ReplicatedProperty int number;
  @ReplicatedProperty long large;
  @ReplicatedProperty float exact;
  @ReplicatedProperty Stance stance;
  @ReplicatedProperty String name;
  @ReplicatedProperty PackedUnit friend;
  @ReplicatedProperty Optional<Errand> errand;
  @ReplicatedProperty Map<Integer, Errand> errands = new LinkedHashMap<>();

  @ReplicatedProperty(precision = 0.01)
  float x;

  @ReplicatedProperty(precision = 0.001)
  double depth;

  @ReplicatedProperty(precision = 0.1)
  Float boxed;

  @ReplicatedProperty(precision = 0.1)
  List<Errand> queue = new ArrayList<>();

  @ReplicatedProperty(precision = 5)
  float[] marks;

  @ReplicatedProperty(condition = Condition.OWNER_ONLY)
  int secret;

  @ReplicatedProperty(condition = Condition.INITIAL_OR_OWNER)
  int first;

  @ReplicatedProperty(condition = Condition.SERVER_ONLY)
  int unsent;

  /** Every property of every unit in a world, as text by NetId. */
  static Map<Integer, String> contents(World world) {
    Map<Integer, String> contents = new TreeMap<>();
    for (PackedUnit unit : world.all(PackedUnit.class)) {
      PackedUnitState state = new PackedUnitState();
      PackedUnitReplicator.get().fill(unit, state, world);
      contents.put(world.netId(unit), state.toString());
    }
    return contents;
  }

  void change(int property, Random random, List<PackedUnit> others) {
    int bits = random.nextInt() >> random.nextInt(Integer.SIZE);
    boolean isNull = random.nextInt(4) == 0;
    PackedUnit other = others.get(random.nextInt(others.size()));
    switch (property) {
      case 0 -> flag = !flag;
      case 1 -> tiny = (byte) bits;
      case 2 -> small = (short) bits;
      case 3 -> letter = (char) bits;
      case 4 -> number = bits;
      case 5 -> large = random.nextLong() >> random.nextInt(Long.SIZE);
      case 6 -> exact = (float) real(random);
      case 7 -> stance = isNull ? null : Stance.values()[bits & 1];
      case 8 -> name = isNull ? null : "größe " + bits;
      case 9 -> friend = isNull ? null : other;
      case 10 -> errand = isNull ? null : Optional.ofNullable(errand(random, other));
      case 11 -> errands.compute(bits & 3, (key, old) -> errand(random, other));
      case 12 -> x = (float) real(random);
      case 13 -> depth = real(random);
      case 14 -> boxed = isNull ? null : Float.valueOf((float) real(random));
      case 15 -> {
        queue.add(random.nextInt(queue.size() + 1), errand(random, other));
        queue.subList(isNull ? queue.size() / 2 : queue.size(), queue.size()).clear();
      }
      case 16 -> marks = isNull ? null : new float[] {12, (float) real(random)};
      case 17 -> secret = bits;
      case 18 -> first = bits;
      default -> unsent = bits;
    }
  }

  private static Errand errand(Random random, PackedUnit other) {
    return switch (random.nextInt(4)) {
      case 0 -> null;
      case 1 -> new Rest();
      case 2 -> new Fetch((float) real(random), null, "wood", null);
      default -> new Fetch(1, real(random), null, other);
    };
  }

  private static double real(Random random) {
    return random.nextInt(50) == 0 ? ODD[random.nextInt(ODD.length)] : random.nextGaussian() * 300;
  }
}
