package game;

import dev.statecast.annotations.ReplicatedStruct;
import java.util.Map;

@ReplicatedStruct
public class Stats {
  short level = 1;
  Map<String, Actor> rivals;
  transient int cachedScore;
}
