package dev.statecast.sample.actors;

import dev.statecast.sample.data.Quest;

/** How far a hero is with a quest. */
public record QuestEntry(Quest quest, int kills) {
  public boolean isDone() {
    return kills >= quest.count();
  }
}
