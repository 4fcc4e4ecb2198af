package dev.statecast.sample.window;

import dev.statecast.sample.actors.Item;
import dev.statecast.sample.actors.PlayerControllerRpc;
import dev.statecast.sample.actors.QuestEntry;
import dev.statecast.sample.client.Scene;
import dev.statecast.sample.data.Names;
import java.awt.Color;
import java.awt.Rectangle;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Quests and items. A click takes on a quest, or puts an item on or off. */
final class SidePanel {
  static final int WIDTH = 212;
  private static final int ROW = 17;
  private static final int MAX_QUESTS = 8;

  private record Row(String label, String note, Color colour, Runnable action) {}

  private final Scene scene;
  private final Buttons buttons;
  private final int left;

  SidePanel(Scene scene, Buttons buttons, int left) {
    this.scene = scene;
    this.buttons = buttons;
    this.left = left;
  }

  void draw(Pen pen) {
    int bottom = drawList(pen, Hud.MARGIN, "Quests", quests());
    drawList(pen, bottom + 8, "Items", items());
  }

  /** Those under way come first, then those on offer, then those that are done. */
  private List<Row> quests() {
    Map<String, QuestEntry> log = scene.hero().questLog;
    List<Row> rows = new ArrayList<>();
    List<Row> done = new ArrayList<>();
    log.forEach(
        (name, entry) -> {
          if (entry.isDone()) {
            done.add(new Row(name, "done", Pen.LEAF, () -> {}));
          } else {
            String progress =
                entry.kills() + "/" + entry.quest().count() + " " + entry.quest().prey();
            rows.add(new Row(name, progress, Pen.PARCHMENT, () -> {}));
          }
        });
    for (String name : scene.state().quests.keySet()) {
      if (!log.containsKey(name)) {
        rows.add(
            new Row(
                name,
                "take",
                Pen.SKY,
                () -> PlayerControllerRpc.acceptQuest(scene.world(), scene.me(), name)));
      }
    }
    return Stream.concat(rows.stream(), done.stream()).limit(MAX_QUESTS).toList();
  }

  private List<Row> items() {
    List<Row> rows = new ArrayList<>();
    for (Item item : scene.hero().equipment.values()) {
      rows.add(
          new Row(
              item.kind.name(),
              "worn",
              Pen.PARCHMENT,
              () -> PlayerControllerRpc.unequip(scene.world(), scene.me(), item)));
    }
    for (Item item : scene.hero().inventory) {
      rows.add(
          new Row(
              item.kind.name(),
              "equip",
              Pen.SKY,
              () -> PlayerControllerRpc.equip(scene.world(), scene.me(), item)));
    }
    return rows;
  }

  private int drawList(Pen screen, int top, String title, List<Row> rows) {
    Pen pen = screen.at(left, top);
    int height = 32 + ROW * rows.size();
    pen.panel(WIDTH, height);
    pen.text(title, 12, 19, Pen.STRONG, Pen.GOLD);
    int y = 38;
    for (Row row : rows) {
      pen.text(Names.title(row.label()), 12, y, Pen.BODY, Pen.DIM);
      pen.flushRight(row.note(), WIDTH - 12, y, Pen.BODY, row.colour());
      buttons.add(new Rectangle(left, top + y - 12, WIDTH, ROW), row.action());
      y += ROW;
    }
    return top + height;
  }
}
