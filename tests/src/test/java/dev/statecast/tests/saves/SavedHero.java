package dev.statecast.tests.saves;

import dev.statecast.annotations.Condition;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

@Replicated
public class SavedHero {
  @ReplicatedProperty String name = "";
  @ReplicatedProperty int health = 100;
  @ReplicatedProperty SavedHero friend;
  @ReplicatedProperty final List<SavedItem> bag = new ArrayList<>();
  @ReplicatedProperty Map<SavedHero, Integer> grudges = new LinkedHashMap<>();

  @ReplicatedProperty(condition = Condition.SERVER_ONLY)
  String secret = "";

  @ReplicatedProperty(save = false)
  int ping = -1;

  static SavedHero named(String name) {
    SavedHero hero = new SavedHero();
    hero.name = name;
    return hero;
  }
}
