package dev.statecast.tests.crowds;

import dev.statecast.World;
import dev.statecast.annotations.Condition;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedEvent;
import dev.statecast.annotations.ReplicatedProperty;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Plain fields, and properties that run the game's code. */
@Replicated
class CrowdUnit {
  @ReplicatedProperty float x;
  @ReplicatedProperty int level;
  @ReplicatedProperty String name = "";
  @ReplicatedProperty CrowdUnit friend;
  @ReplicatedProperty List<Integer> marks = new ArrayList<>();

  @ReplicatedProperty(condition = Condition.OWNER_ONLY)
  int gold;

  Runnable onGet = () -> {};
  Runnable onSet = () -> {};
  private int mood;

  @ReplicatedProperty
  int getMood() {
    onGet.run();
    return mood;
  }

  void setMood(int value) {
    onSet.run();
    mood = value;
  }

  static List<CrowdUnit> spawn(World world, int count) {
    List<CrowdUnit> crowd = Stream.generate(CrowdUnit::new).limit(count).toList();
    crowd.forEach(world::spawn);
    return crowd;
  }

  void change(Random random, List<CrowdUnit> others) {
    switch (random.nextInt(6)) {
      case 0 -> name = "unit " + random.nextInt();
      case 1 -> friend = others.get(random.nextInt(others.size()));
      case 2 -> marks.add(random.nextInt());
      case 3 -> mood++;
      default -> x = random.nextFloat();
    }
  }

  @Replicated(name = "CrowdCaptain")
  static class Captain extends CrowdUnit {
    @ReplicatedProperty long score;
  }

  @Replicated(name = "CrowdWeather", netId = 4711)
  static class Weather {
    @ReplicatedProperty int rain;
  }

  @ReplicatedEvent
  record CrowdGreeting(CrowdUnit speaker) {}
}
