package dev.statecast.tests.networks;

import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;

/** What a client spawns, so that state also flows to the server. */
@Replicated
class NetCursor {
  @ReplicatedProperty int position;
}
