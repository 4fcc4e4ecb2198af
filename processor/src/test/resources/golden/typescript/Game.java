package game;

import dev.statecast.annotations.*;
import java.time.Duration;
import java.util.*;

/** The game of the TypeScript package's own tests. */
class Game {
  @Replicated
  abstract static class Actor {
    @ReplicatedProperty float x;

    @ReplicatedProperty(condition = Condition.SKIP_OWNER)
    float heading;
  }

  interface Lootable {}

  @Replicated
  static class Hero extends Actor implements Lootable {
    @ReplicatedProperty int health;
    @ReplicatedProperty long experience;
    @ReplicatedProperty String name;
    @ReplicatedProperty Mode mode;
    @ReplicatedProperty Actor target;
    @ReplicatedProperty Lootable loot;
    @ReplicatedProperty List<Item> items;
    @ReplicatedProperty Map<String, Integer> scores;
    @ReplicatedProperty Map<Tile, Hero> rivals;
    @ReplicatedProperty Set<Hero> friends;
    @ReplicatedProperty Class<? extends Actor> hunts;

    @ReplicatedProperty(condition = Condition.OWNER_ONLY)
    int gold;

    @ReplicatedProperty(condition = Condition.INITIAL_OR_OWNER)
    int ammo;

    @ReplicatedProperty(condition = Condition.SERVER_ONLY)
    Duration ban;

    @Rpc(value = To.AUTHORITY, reliable = false)
    void move(float x) {}

    @Rpc(value = To.AUTHORITY, anyone = true)
    long trade(dev.statecast.Connection caller, Item offer, Hero with) {
      return 0;
    }

    @Rpc(To.OWNER)
    boolean confirm(String question) {
      return true;
    }
  }

  @Replicated
  static class Chest implements Lootable {
    @ReplicatedProperty String __proto__;
    @ReplicatedProperty char constructor;
    @ReplicatedProperty byte[] picture;
    @ReplicatedProperty UUID id;
    @ReplicatedProperty Box<Hero> opener;
  }

  @Replicated(netId = 1)
  static class Match {
    @ReplicatedProperty Optional<Goal> goal;
    @ReplicatedProperty int[] rounds;
  }

  enum Mode {
    IDLE,
    FIGHTING
  }

  record Tile(int x, int y) {}

  record Box<T>(T content, Box<T> next) {}

  sealed interface Goal {}

  record Score(int points) implements Goal {}

  record Survive(double seconds) implements Goal {}

  @ReplicatedStruct
  static class Item {
    short count;
  }

  static class Sword extends Item {
    int damage;
  }

  @ReplicatedEvent
  record Chat(String text, List<Hero> mentions) {}
}
