package dev.statecast.benchmarks.contenders;

import dev.statecast.benchmarks.workload.Character;
import java.util.List;

/** Every contender, in the order of the table. */
public enum ContenderKind {
  FLOOR("floor"),
  BUILDERS("protobuf builders"),
  KRYO("Kryo"),
  FORY("Fory"),
  COLYSEUS("Colyseus"),
  COLYSEUS_ROUNDED("Colyseus, 16 bits"),
  STATECAST("Statecast"),
  STATECAST_1_THREAD("Statecast, 1 thread"),
  STATECAST_INSPECTED("Statecast, inspector"),
  STATECAST_ROUNDED("Statecast, to 0.01"),
  STATECAST_100_PEERS("Statecast, 100 peers");

  public final String label;

  ContenderKind(String label) {
    this.label = label;
  }

  public boolean runsOnNode() {
    return this == COLYSEUS || this == COLYSEUS_ROUNDED;
  }

  /** Whether it sends positions and angles to about 0.01, and not exactly. */
  public boolean rounds() {
    return this == COLYSEUS_ROUNDED || this == STATECAST_ROUNDED;
  }

  /** Makes one side of a contender that runs in this JVM. */
  public Contender create(Side side, List<Character> crowd) {
    return side == Side.SEND ? sender(crowd) : receiver(crowd);
  }

  private Contender sender(List<Character> crowd) {
    return switch (this) {
      case FLOOR -> new Floor(crowd);
      case BUILDERS -> new Builders(crowd);
      case KRYO -> new KryoSnapshots(crowd);
      case FORY -> new ForySnapshots(crowd);
      case STATECAST -> new StatecastSender(crowd, 1);
      case STATECAST_1_THREAD ->
          new StatecastSender(crowd, 1, options -> options.withDiffThreads(1));
      case STATECAST_INSPECTED -> new StatecastSender(crowd, 1).withInspector();
      case STATECAST_ROUNDED -> new RoundedTwins<>(crowd, twins -> new StatecastSender(twins, 1));
      case STATECAST_100_PEERS -> new StatecastSender(crowd, 100);
      default -> throw new IllegalArgumentException(label + " has no sender in Java");
    };
  }

  Receiver receiver(List<Character> crowd) {
    return switch (this) {
      case BUILDERS -> new BuildersReceiver(crowd);
      case KRYO -> new KryoReceiver(crowd);
      case FORY -> new ForyReceiver(crowd);
      case STATECAST -> new StatecastReceiver(crowd);
      default -> throw new IllegalArgumentException(label + " has no receiver in Java");
    };
  }
}
