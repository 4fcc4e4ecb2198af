package dev.statecast.sample.server;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.sample.actors.QuestEntry;
import dev.statecast.sample.data.Quest;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class QuestsTest {
  @RegisterExtension final Game game = new Game();
  private final Seat ann = game.join("Ann");

  @Test
  void aQuestCountsItsPreyAndPaysOnce() {
    ann.type("/quest Stew");
    ann.kill(game.creature("goblin", 21, 20));
    ann.kill(game.creature("hare", 21, 20));
    assertThat(ann.hero().questLog.get("stew").kills()).isEqualTo(1);
    ann.kill(game.creature("hare", 21, 20));
    assertThat(ann.journal()).containsExactly("Quest done: Stew.");
    assertThat(ann.hero().gold).isEqualTo(50 + 5 + 4 + 4 + 15);
    assertThat(ann.hero().level).isEqualTo(2);
    assertThat(ann.hero().health.max).isEqualTo(110);
    assertThat(ann.type("/abandon stew")).isEqualTo("That quest is done.");
    assertThat(ann.type("/quest stew")).isEqualTo("That quest is in your log already.");
  }

  @Test
  void theLogHolds500Entries() {
    for (int i = 0; i < 500; i++) {
      Quest quest = new Quest("errand " + i, "hare", 1, 0, 0);
      game.server.assets().add(Quest.class, Map.of(quest.name(), quest));
      ann.world().assets().add(Quest.class, Map.of(quest.name(), quest));
      ann.original().questLog.put(quest.name(), new QuestEntry(quest, 0));
    }
    assertThat(ann.type("/quest stew")).isEqualTo("Your quest log is full.");
    ann.type("/abandon errand 7");
    ann.type("/quest stew");
    assertThat(ann.hero().questLog).hasSize(500);
    assertThat(ann.hero().questLog).containsKey("stew");
  }
}
