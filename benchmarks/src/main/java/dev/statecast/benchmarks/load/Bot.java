package dev.statecast.benchmarks.load;

import dev.statecast.Connection;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.benchmarks.GameSchema;
import dev.statecast.benchmarks.workload.Character;
import dev.statecast.spi.Link;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One client world. */
@SuppressWarnings("JavaLangClash") // The workload's class.
final class Bot {
  final int number;
  final World world;
  final Connection connection;
  final Link link;

  /** The server's last frame, once it has said so. */
  int finishedAt;

  boolean isWarm;
  long longestWarmUpWaitNanos;
  long longestWaitNanos;
  private long updatedNanos;
  private boolean updated;

  Bot(int number, String address, SharedTransport tcp) {
    this.number = number;
    world = new World(GameSchema.get(), WorldOptions.defaults().withTransport(tcp));
    world.on(Plan.Finished.class, (from, finished) -> finishedAt = finished.frames());
    world.on(Plan.WarmedUp.class, (from, warmedUp) -> isWarm = true);
    world.onUpdate(Character.class, character -> updated = true);
    connection = world.connect(address, String.valueOf(number));
    link = tcp.lastLink();
  }

  /** Whether the actors have begun to move. */
  boolean hasSeenChanges() {
    return updatedNanos != 0;
  }

  void tick() {
    boolean wasWarm = isWarm;
    world.tick();
    if (updated) {
      long now = System.nanoTime();
      long wait = hasSeenChanges() ? now - updatedNanos : 0;
      if (wasWarm) {
        longestWaitNanos = Math.max(longestWaitNanos, wait);
      } else {
        longestWarmUpWaitNanos = Math.max(longestWarmUpWaitNanos, wait);
      }
      updatedNanos = now;
      updated = false;
    }
  }

  /** Whether it has every character within its radius, and each that it has is right. */
  boolean hasConverged(Map<String, Character> truth) {
    Set<String> seen = new HashSet<>();
    for (Character replica : world.all(Character.class)) {
      Character original = truth.get(replica.name);
      if (original == null
          || !seen.add(replica.name)
          || !values(replica).equals(values(original))) {
        return false;
      }
    }
    double x = Plan.viewX(number, finishedAt);
    double z = Plan.viewZ(number, finishedAt);
    return finishedAt != 0
        && truth.values().stream()
            .allMatch(
                each ->
                    Math.hypot(each.x - x, each.z - z) > Plan.RADIUS || seen.contains(each.name));
  }

  private static List<Object> values(Character c) {
    return List.of(
        c.x,
        c.y,
        c.z,
        c.yaw,
        c.hidden,
        c.team,
        c.vx,
        c.vy,
        c.vz,
        c.controllerId,
        c.health,
        c.maxHealth,
        c.level,
        c.experience,
        c.name,
        c.mode);
  }
}
