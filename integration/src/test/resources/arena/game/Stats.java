package game;

import dev.statecast.annotations.ReplicatedStruct;

@ReplicatedStruct
public final class Stats {
  private short level = 1;

  private Stats() {}

  Stats(int level) {
    this.level = (short) level;
  }

  void levelUp() {
    level++;
  }

  @Override
  public String toString() {
    return "level " + level;
  }
}
