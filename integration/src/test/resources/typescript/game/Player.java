package game;

import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.annotations.Rpc;
import dev.statecast.annotations.To;

@Replicated
public class Player {
  @ReplicatedProperty String name = "";
  @ReplicatedProperty int x;

  @Rpc(To.AUTHORITY)
  boolean move(int metres) {
    boolean allowed = metres >= -5 && metres <= 5;
    x += allowed ? metres : 0;
    return allowed;
  }

  @Rpc(To.OWNER)
  void greet(String words) {}
}
