package dev.statecast.tests.interest;

import dev.statecast.annotations.Condition;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import java.util.ArrayList;
import java.util.List;

/** An actor with a property of each condition, references, and components. */
@Replicated
public class InterestUnit {
  @ReplicatedProperty public String name = "";
  @ReplicatedProperty public int health;
  @ReplicatedProperty public List<Integer> marks = new ArrayList<>();

  @ReplicatedProperty(condition = Condition.OWNER_ONLY)
  public String secret;

  @ReplicatedProperty(condition = Condition.SKIP_OWNER)
  public int aim;

  @ReplicatedProperty(condition = Condition.INITIAL_ONLY)
  public String origin;

  @ReplicatedProperty(condition = Condition.INITIAL_OR_OWNER)
  public String ammo;

  @ReplicatedProperty(condition = Condition.SERVER_ONLY)
  public String plan;

  @ReplicatedProperty(onChange = "targetChanged")
  public InterestUnit target;

  @ReplicatedProperty(onChange = "friendsChanged")
  public List<InterestUnit> friends = new ArrayList<>();

  @ReplicatedProperty(component = true)
  public InterestUnit weapon;

  @ReplicatedProperty(component = true, condition = Condition.OWNER_ONLY)
  public List<InterestUnit> bag = new ArrayList<>();

  @ReplicatedProperty(component = true, condition = Condition.SERVER_ONLY)
  public InterestUnit brain;

  int targetChanges;
  int friendsChanges;

  static InterestUnit named(String name) {
    return named(name, new InterestUnit());
  }

  static <T extends InterestUnit> T named(String name, T unit) {
    unit.name = name;
    return unit;
  }

  void targetChanged() {
    targetChanges++;
  }

  void friendsChanged() {
    friendsChanges++;
  }

  @Replicated(name = "InterestDiary", condition = Condition.OWNER_ONLY)
  public static class Diary extends InterestUnit {}

  @Replicated(name = "InterestTrigger", condition = Condition.SERVER_ONLY)
  public static class Trigger extends InterestUnit {}

  @Replicated(name = "InterestStatue", condition = Condition.INITIAL_ONLY)
  public static class Statue extends InterestUnit {}

  @Replicated(name = "InterestCursor", condition = Condition.SKIP_OWNER)
  public static class Cursor extends InterestUnit {}

  @Replicated(name = "InterestTurret", condition = Condition.INITIAL_OR_OWNER)
  public static class Turret extends InterestUnit {}
}
