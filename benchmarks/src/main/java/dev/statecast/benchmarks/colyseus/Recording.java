package dev.statecast.benchmarks.colyseus;

import static java.util.stream.Collectors.joining;

import dev.statecast.benchmarks.workload.Character;
import dev.statecast.benchmarks.workload.Mix;
import dev.statecast.benchmarks.workload.Workload;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;

/**
 * The workload as JSON, so that Node makes the very changes that the other contenders get. Its
 * first frames are followed by their undoing, which lets it play in a loop.
 */
final class Recording {
  static final int FORWARD_FRAMES = 16;

  /** The properties that a mix changes. */
  private record Varying(float x, float z, float yaw, int health) {
    void writeTo(Character character) {
      character.x = x;
      character.z = z;
      character.yaw = yaw;
      character.health = health;
    }

    boolean samePlace(Varying other) {
      return x == other.x && z == other.z && yaw == other.yaw;
    }
  }

  private Recording() {}

  static String of(int actors, Mix mix) {
    Workload workload = new Workload(actors, mix);
    String characters = workload.characters().stream().map(Recording::json).collect(joining(","));
    List<String> frames = new ArrayList<>();
    List<Varying> before = varying(workload);
    for (int i = 0; i < FORWARD_FRAMES; i++) {
      workload.advance();
      List<Varying> after = varying(workload);
      frames.addAll(i, List.of(changes(before, after), changes(after, before)));
      before = after;
    }
    return "{\"characters\":[" + characters + "],\"frames\":" + frames + "}";
  }

  /** Takes a workload's own characters once round the same loop. */
  static void play(Workload workload, Runnable afterFrame) {
    Deque<List<Varying>> earlier = new ArrayDeque<>();
    for (int i = 0; i < FORWARD_FRAMES; i++) {
      earlier.push(varying(workload));
      workload.advance();
      afterFrame.run();
    }
    List<Character> characters = workload.characters();
    for (List<Varying> state : earlier) {
      for (int i = 0; i < state.size(); i++) {
        state.get(i).writeTo(characters.get(i));
      }
      afterFrame.run();
    }
  }

  static String json(Character c) {
    return String.format(
        Locale.ROOT,
        """
        {"x":%s,"y":%s,"z":%s,"yaw":%s,"hidden":%b,"team":%d,\
        "vx":%s,"vy":%s,"vz":%s,"controllerId":%d,\
        "health":%d,"maxHealth":%d,"level":%d,"experience":%d,"name":"%s","mode":%d}\
        """,
        (double) c.x,
        (double) c.y,
        (double) c.z,
        (double) c.yaw,
        c.hidden,
        c.team,
        (double) c.vx,
        (double) c.vy,
        (double) c.vz,
        c.controllerId,
        c.health,
        c.maxHealth,
        c.level,
        c.experience,
        c.name,
        Workload.MODES.indexOf(c.mode));
  }

  private static List<Varying> varying(Workload workload) {
    return workload.characters().stream().map(c -> new Varying(c.x, c.z, c.yaw, c.health)).toList();
  }

  private static String changes(List<Varying> before, List<Varying> after) {
    List<Integer> movers = new ArrayList<>();
    List<Float> places = new ArrayList<>();
    List<Integer> hurt = new ArrayList<>();
    List<Integer> healths = new ArrayList<>();
    for (int i = 0; i < after.size(); i++) {
      Varying now = after.get(i);
      if (!now.samePlace(before.get(i))) {
        movers.add(i);
        places.addAll(List.of(now.x, now.z, now.yaw));
      }
      if (now.health != before.get(i).health) {
        hurt.add(i);
        healths.add(now.health);
      }
    }
    return "{\"movers\":%s,\"places\":%s,\"hurt\":%s,\"healths\":%s}"
        .formatted(movers, places, hurt, healths);
  }
}
