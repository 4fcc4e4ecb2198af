package dev.statecast.internal.state;

import dev.statecast.Limits;
import dev.statecast.NetworkConditions;
import dev.statecast.TestSchema;
import dev.statecast.internal.tick.Core;
import dev.statecast.internal.tick.Settings;
import java.util.List;
import java.util.function.LongSupplier;

/** A schema of one class, and a world of it with no feature. */
public final class Heroes {
  public static final TestSchema SCHEMA =
      TestSchema.of(
          """
          class Hero = 1
          Hero.gold = 1 int
          Hero.secret = 2 int condition=OWNER_ONLY
          Hero.born = 3 int condition=INITIAL_ONLY
          Hero.friend = 4 actor
          Hero.pet = 5 actor component=true
          """,
          Hero.class);

  /** The marked class. */
  public static final class Hero {
    public int gold;
    public int secret;
    public int born;
    public Hero friend;
    public Hero pet;
  }

  private Heroes() {}

  public static Settings settings(LongSupplier clock) {
    return new Settings(
        0, 1, Limits.defaults(), clock, List.of(), NetworkConditions.perfect(), true, 1);
  }

  public static Core newCore() {
    return new Core(SCHEMA.model(), settings(() -> 0));
  }
}
