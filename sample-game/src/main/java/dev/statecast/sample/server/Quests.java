package dev.statecast.sample.server;

import static dev.statecast.sample.server.Refusal.present;
import static dev.statecast.sample.server.Refusal.require;

import dev.statecast.sample.actors.Character;
import dev.statecast.sample.actors.QuestEntry;
import dev.statecast.sample.data.GameData;
import dev.statecast.sample.data.Names;
import dev.statecast.sample.data.Quest;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The quest log. A quest that is done stays in it, so that it pays only once. */
final class Quests {
  static final int MAX_ENTRIES = 500;

  private final GameData data;

  Quests(GameData data) {
    this.data = data;
  }

  void accept(Character hero, @Nullable String name) {
    Quest quest = present(Names.find(data.quests(), name), "There is no such quest.");
    require(!hero.questLog.containsKey(quest.name()), "That quest is in your log already.");
    require(hero.questLog.size() < MAX_ENTRIES, "Your quest log is full.");
    hero.questLog.put(quest.name(), new QuestEntry(quest, 0));
  }

  void abandon(Character hero, @Nullable String name) {
    QuestEntry entry = present(Names.find(hero.questLog, name), "That quest is not in your log.");
    require(!entry.isDone(), "That quest is done.");
    hero.questLog.remove(entry.quest().name());
  }

  /** Returns the quests that the kill completes. */
  List<Quest> countKill(Character hero, Character victim) {
    List<Quest> completed = new ArrayList<>();
    for (QuestEntry entry : List.copyOf(hero.questLog.values())) {
      Quest quest = entry.quest();
      if (!entry.isDone() && quest.prey().equals(victim.race)) {
        QuestEntry next = new QuestEntry(quest, entry.kills() + 1);
        hero.questLog.put(quest.name(), next);
        if (next.isDone()) {
          completed.add(quest);
        }
      }
    }
    return completed;
  }
}
