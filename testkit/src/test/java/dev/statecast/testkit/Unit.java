package dev.statecast.testkit;

import dev.statecast.annotations.Condition;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** An actor with every condition and every wire type. */
@Replicated
class Unit {
  enum Stance {
    IDLE,
    ALERT
  }

  /** Has no constants yet, so its property can only be null. */
  enum Perk {}

  sealed interface Order permits Move, Follow {}

  record Move(float x, double y) implements Order {}

  record Follow(Unit leader) implements Order {}

  record Rank(int stars) {
    Rank {
      if (stars < 1 || stars > 5) {
        throw new IllegalArgumentException("a rank has one to five stars");
      }
    }
  }

  record Tree(char label, List<Tree> branches) {}

  @ReplicatedProperty int health;
  @ReplicatedProperty float x;
  @ReplicatedProperty boolean alive;
  @ReplicatedProperty byte team;
  @ReplicatedProperty Short level;
  @ReplicatedProperty String name;
  @ReplicatedProperty byte[] portrait;
  @ReplicatedProperty Stance stance;
  @ReplicatedProperty Perk perk;
  @ReplicatedProperty Unit target;
  @ReplicatedProperty Order order;
  @ReplicatedProperty Rank rank;
  @ReplicatedProperty Tree skills;
  @ReplicatedProperty Instant born;
  @ReplicatedProperty Optional<String> title = Optional.empty();
  @ReplicatedProperty final long[] slots = new long[9];
  @ReplicatedProperty List<Unit> friends = new ArrayList<>();
  @ReplicatedProperty Set<Unit> enemies = new LinkedHashSet<>();
  @ReplicatedProperty Map<String, Integer> scores = new LinkedHashMap<>();

  @ReplicatedProperty(condition = Condition.OWNER_ONLY)
  int gold;

  @ReplicatedProperty(condition = Condition.SKIP_OWNER)
  int aim;

  @ReplicatedProperty(condition = Condition.INITIAL_ONLY)
  int seed;

  @ReplicatedProperty(condition = Condition.INITIAL_OR_OWNER)
  int ammo;

  @ReplicatedProperty(condition = Condition.SERVER_ONLY)
  int threat = 3;
}
