package dev.statecast.internal.cluster;

import dev.statecast.Limits;
import dev.statecast.internal.call.Call;
import dev.statecast.internal.identity.ClusterMessage;
import dev.statecast.internal.identity.OtherServer;
import java.time.Duration;
import java.util.UUID;

/** How a call's wait for an earlier one ends if that does not come. */
final class CallOrder {
  private CallOrder() {}

  /** How late a call can be and still arrive: its link falls silent, and resumes just in time. */
  static Duration longestDelay(Limits limits, Duration grace) {
    Duration gap = limits.timeout().plus(grace);
    return gap.compareTo(limits.callTimeout()) > 0 ? gap : limits.callTimeout();
  }

  /** A note that travels to an actor as the call with this serial would, and takes its turn. */
  static Call skip(int netId, UUID caller, long serial, long previous) {
    Call skip = OtherServer.message(ClusterMessage.SKIP, out -> {});
    skip.netId = netId;
    skip.caller = caller;
    skip.serial = serial;
    skip.previous = previous;
    return skip;
  }
}
