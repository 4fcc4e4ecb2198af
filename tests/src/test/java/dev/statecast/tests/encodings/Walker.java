package dev.statecast.tests.encodings;

import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.annotations.ReplicatedStruct;
import java.util.Arrays;
import java.util.Random;

/** A number of each kind that goes as a delta. Its values are multiples of their precisions. */
@Replicated
class Walker {
  enum Gait {
    WALK,
    RUN
  }

  @ReplicatedStruct
  static class Place {
    float east;
    int floor;

    @Override
    public String toString() {
      return east + "@" + floor;
    }
  }

  record Aim(Place target, float spread) {}

  /** Names the rest of its state. */
  @ReplicatedProperty int version;

  @ReplicatedProperty float exact;
  @ReplicatedProperty long score;
  @ReplicatedProperty byte mood;
  @ReplicatedProperty boolean isAlert;
  @ReplicatedProperty Gait gait;
  @ReplicatedProperty String word;
  @ReplicatedProperty Aim aim;

  @ReplicatedProperty(precision = 0.25)
  float x;

  @ReplicatedProperty(precision = 0.25)
  double z;

  @ReplicatedProperty(precision = 0.25)
  final Place place = new Place();

  private int pace = 1;

  /** Mostly keeps its heading, and now and then does something that has no delta. */
  void step(Random random) {
    pace = random.nextInt(15) == 0 ? random.nextInt(2000) - 1000 : pace;
    exact = Float.isFinite(exact) ? exact + pace * 0.01f : 0;
    x = Math.abs(x) < 1e6 ? x + pace * 0.25f : 0;
    z -= pace * 0.5;
    place.east += pace;
    switch (random.nextInt(24)) {
      case 0 -> exact = random.nextBoolean() ? Float.NaN : Float.NEGATIVE_INFINITY;
      case 1 -> x = random.nextBoolean() ? Float.NaN : 0x1p40f;
      case 2 -> score = random.nextLong() >> random.nextInt(Long.SIZE);
      case 3, 4 -> score++;
      case 5 -> mood = (byte) random.nextInt();
      case 6 -> isAlert = !isAlert;
      case 7 -> gait = random.nextInt(3) == 0 ? null : Gait.values()[random.nextInt(2)];
      case 8 -> word = "w" + random.nextInt(9);
      case 9 -> place.floor = random.nextBoolean() ? Integer.MIN_VALUE : random.nextInt();
      case 10 -> aim = random.nextBoolean() ? null : new Aim(null, pace);
      case 11, 12 -> aim = new Aim(new Place(), pace);
      default -> {
        if (aim != null && aim.target != null) {
          aim.target.east += pace;
        }
      }
    }
  }

  @Override
  public String toString() {
    return Arrays.asList(exact, score, mood, isAlert, gait, word, aim, x, z, place).toString();
  }
}
