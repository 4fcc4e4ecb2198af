package dev.statecast.tests.saves;

import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;

@Replicated
public class SavedItem {
  @ReplicatedProperty String name = "";
  @ReplicatedProperty SavedHero holder;

  static SavedItem named(String name) {
    SavedItem item = new SavedItem();
    item.name = name;
    return item;
  }
}
