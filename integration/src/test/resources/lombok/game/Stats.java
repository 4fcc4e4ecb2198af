package game;

import dev.statecast.annotations.ReplicatedStruct;
import lombok.AllArgsConstructor;
import lombok.Data;
import lombok.NoArgsConstructor;

@ReplicatedStruct
@Data
@NoArgsConstructor
@AllArgsConstructor
public class Stats {
  private int level;
}
