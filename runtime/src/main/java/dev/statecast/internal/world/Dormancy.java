package dev.statecast.internal.world;

import java.util.ArrayList;
import java.util.List;

/** Takes actors out of the diff. A dormant actor is diffed once each time that it is woken. */
public final class Dormancy {
  private final Engine engine;

  /** Dormant actors that go to sleep after the next diff. */
  private final List<Entry> drowsy = new ArrayList<>();

  Dormancy(Engine engine) {
    this.engine = engine;
  }

  public void setDormant(Object actor, boolean dormant) {
    engine.checkNotDiffing();
    Entry entry = engine.actors.requireMine(actor);
    if (entry.dormant != dormant) {
      entry.dormant = dormant;
      rouse(entry);
    }
  }

  public boolean isDormant(Object actor) {
    Entry entry = engine.actors.entryOf(actor);
    return entry != null && entry.replica == null && entry.dormant;
  }

  public void wake(Object actor) {
    engine.checkNotDiffing();
    for (Entry entry : engine.actors.requireMine(actor).family()) {
      if (entry.replica == null) {
        rouse(entry);
      }
    }
  }

  /** For a save, which holds what a dormant actor has now, and not what was last sent. */
  public void updateComponents() {
    List<Entry> holders = new ArrayList<>();
    for (ClassTable table : engine.actors.tables) {
      for (int row = table.awake(); table.model.holdsComponents && row < table.size(); row++) {
        holders.add(table.entry(row));
      }
    }
    for (Entry holder : holders) {
      if (holder.isWrittenHere()) {
        engine.components.update(holder);
      }
    }
  }

  /**
   * Puts one of the world's own actors in the next diff, and in all others unless it is dormant.
   */
  void rouse(Entry entry) {
    entry.table.setAwake(entry, true);
    if (!entry.model().freezes) {
      engine.targets.untrack(entry);
    }
    if (entry.dormant && !entry.drowsy) {
      entry.drowsy = true;
      drowsy.add(entry);
    }
  }

  void afterDiff() {
    for (int i = 0; i < drowsy.size(); i++) {
      Entry entry = drowsy.get(i);
      entry.drowsy = false;
      if (entry.dormant && entry.isPresent() && entry.replica == null) {
        entry.table.setAwake(entry, false);
        engine.targets.track(entry);
      }
    }
    drowsy.clear();
  }
}
