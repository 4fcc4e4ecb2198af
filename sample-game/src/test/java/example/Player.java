package example;

import dev.statecast.annotations.Condition;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.annotations.Rpc;
import dev.statecast.annotations.To;

@Replicated
public class Player {
  @ReplicatedProperty String name = "";

  @ReplicatedProperty int x;
  @ReplicatedProperty int y;

  @ReplicatedProperty(condition = Condition.OWNER_ONLY)
  int steps;

  /** Runs on the server, when the player's own client asks for it. */
  @Rpc(To.AUTHORITY)
  void move(int east, int south) {
    x += Integer.signum(east); // one step, whatever the client sends
    y += Integer.signum(south);
    steps++;
  }
}
