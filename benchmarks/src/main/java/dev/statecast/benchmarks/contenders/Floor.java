package dev.statecast.benchmarks.contenders;

import static java.lang.Float.floatToRawIntBits;

import dev.statecast.benchmarks.workload.Character;
import dev.statecast.benchmarks.workload.Mode;
import java.util.List;

/** Reads every property once and sends nothing: the limit for any design that polls fields. */
final class Floor implements Contender {
  private final Character[] characters;

  /** Stored so that the compiler cannot drop the reads. */
  long checksum;

  Floor(List<Character> characters) {
    this.characters = characters.toArray(new Character[0]);
  }

  @Override
  public long frame() {
    long sum = 0;
    for (Character c : characters) {
      int actor =
          floatToRawIntBits(c.x)
              ^ floatToRawIntBits(c.y)
              ^ floatToRawIntBits(c.z)
              ^ floatToRawIntBits(c.yaw)
              ^ (c.hidden ? 1 : 0)
              ^ c.team;
      int pawn =
          floatToRawIntBits(c.vx)
              ^ floatToRawIntBits(c.vy)
              ^ floatToRawIntBits(c.vz)
              ^ c.controllerId;
      // The two references are read but not followed, as a diff of unchanged ones does not.
      int references = (c.name == null ? 1 : 0) ^ (c.mode == Mode.FLYING ? 2 : 0);
      sum += c.experience + (actor ^ pawn ^ references ^ c.health ^ c.maxHealth ^ c.level);
    }
    checksum = sum;
    return 0;
  }
}
