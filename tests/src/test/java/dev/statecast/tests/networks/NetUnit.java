package dev.statecast.tests.networks;

import dev.statecast.annotations.Condition;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

@Replicated
class NetUnit {
  /** Tells it from every other unit, whatever its NetId. */
  @ReplicatedProperty int serial;

  /** The server's frame in which it last changed. */
  @ReplicatedProperty int frame;

  @ReplicatedProperty int x;
  @ReplicatedProperty String name = "";
  @ReplicatedProperty final List<Integer> items = new ArrayList<>();
  @ReplicatedProperty final Map<String, Integer> stash = new LinkedHashMap<>();
  @ReplicatedProperty NetUnit target;
  @ReplicatedProperty int targetSerial;

  @ReplicatedProperty(condition = Condition.OWNER_ONLY)
  String secret;

  @ReplicatedProperty(condition = Condition.SERVER_ONLY)
  String dossier;

  /** The values that everyone may see. */
  String portrait() {
    return frame + " " + x + " " + name + " " + items + " " + stash + " " + targetSerial;
  }
}
