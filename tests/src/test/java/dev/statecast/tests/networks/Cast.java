package dev.statecast.tests.networks;

import dev.statecast.Channel;
import dev.statecast.World;
import dev.statecast.tests.random.RandomGame;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** A server's units, which change at random, and what they were at the end of each frame. */
final class Cast {
  static final String SECRET = "secret-";
  private static final int MAX_UNITS = 12;

  final NetClock clock = new NetClock();
  final List<NetUnit> units = new ArrayList<>();

  /** Each subscriber has its own interval. */
  final Channel zone;

  private final World server;
  private final Random random;
  private final Map<List<Integer>, String> portraits = new HashMap<>();
  private final Map<Integer, Map<Integer, String>> globalByFrame = new HashMap<>();
  private int serial;

  Cast(World server, Random random) {
    this.server = server;
    this.random = random;
    zone = server.channel("zone");
    server.spawn(clock);
    noteFrame();
  }

  /**
   * @param reshuffles whether units may come, go and change hands, which keeps a frame off
   *     datagrams
   */
  void playFrame(boolean reshuffles) {
    clock.frame++;
    for (int moves = random.nextInt(5); moves > 0; moves--) {
      if (units.size() < 3) {
        spawn();
      } else if (reshuffles) {
        reshuffle(pick(units));
      }
      change(pick(units));
    }
    noteFrame();
  }

  /** Null if the unit had no change in that frame. */
  String portrait(int unitSerial, int frame) {
    return portraits.get(List.of(unitSerial, frame));
  }

  /** The portraits of the global channel's units, by serial. */
  Map<Integer, String> globalAt(int frame) {
    return globalByFrame.get(frame);
  }

  private void noteFrame() {
    Map<Integer, String> global = new HashMap<>();
    for (NetUnit unit : units) {
      String portrait =
          portraits.computeIfAbsent(List.of(unit.serial, unit.frame), any -> unit.portrait());
      if (server.global().contains(unit)) {
        global.put(unit.serial, portrait);
      }
    }
    globalByFrame.put(clock.frame, global);
  }

  private void spawn() {
    NetUnit unit = new NetUnit();
    unit.serial = ++serial;
    unit.frame = clock.frame;
    units.add(unit);
    server.spawn(unit, random.nextBoolean() ? zone : server.global());
    server.setOwner(unit, pick(server.connections()));
    if (units.size() > MAX_UNITS) {
      server.despawn(units.remove(0));
    }
  }

  private void reshuffle(NetUnit unit) {
    switch (random.nextInt(6)) {
      case 0, 1 -> spawn();
      case 2 -> {
        units.remove(unit);
        server.despawn(unit);
      }
      case 3 -> server.setOwner(unit, pick(server.connections()));
      case 4 -> server.move(unit, random.nextBoolean() ? zone : server.global());
      default -> server.global().remove(unit);
    }
  }

  /** Values are few, so that they often return to one that a client already has. */
  private void change(NetUnit unit) {
    unit.frame = clock.frame;
    int small = random.nextInt(3);
    switch (random.nextInt(9)) {
      case 0 -> unit.name = "n".repeat(small * small * small * small * 50);
      case 1, 2 -> {
        if (unit.items.size() > random.nextInt(6)) {
          unit.items.remove(random.nextInt(unit.items.size()));
        } else {
          unit.items.add(random.nextInt(unit.items.size() + 1), small);
        }
      }
      case 3, 4 ->
          unit.stash.compute("key" + random.nextInt(4), (key, old) -> small == 0 ? null : small);
      case 5 -> {
        unit.target = small == 0 ? null : pick(units);
        unit.targetSerial = small == 0 ? 0 : unit.target.serial;
      }
      case 6 -> unit.secret = SECRET + random.nextInt(Integer.MAX_VALUE) + ";";
      case 7 -> unit.dossier = SECRET + random.nextInt(Integer.MAX_VALUE) + ";";
      default -> unit.x = small;
    }
  }

  private <T> T pick(List<T> choices) {
    return RandomGame.pick(random, choices);
  }
}
