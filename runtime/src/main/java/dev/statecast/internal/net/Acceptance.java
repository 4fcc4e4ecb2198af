package dev.statecast.internal.net;

import dev.statecast.NetId;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.state.NetIds;
import dev.statecast.internal.wire.MalformedException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Which actors a world takes from its peers. */
public final class Acceptance {
  private final Environment env;
  private final NetIds netIds;
  private final ConnectionIds connectionIds;

  /** The numbers of the classes that peers who dialled in may spawn here. */
  private final BitSet accepted = new BitSet();

  public Acceptance(Environment env, NetIds netIds, ConnectionIds connectionIds) {
    this.env = env;
    this.netIds = netIds;
    this.connectionIds = connectionIds;
  }

  public void accept(Class<?> type) {
    List<ClassModel> matching = new ArrayList<>(env.schema.classes);
    matching.removeIf(model -> !type.isAssignableFrom(model.type));
    if (matching.isEmpty()) {
      throw new IllegalArgumentException(
          type.getName()
              + " is not a replicated class of this schema, nor a supertype of one; an event is accepted by giving it a handler");
    }
    matching.forEach(model -> accepted.set(model.number));
  }

  BitSet accepted() {
    return accepted;
  }

  /**
   * Whether an actor that enters a peer's channel is to have a replica.
   *
   * @throws MalformedException if the peer should have known better than to send it
   */
  public boolean admits(Peer peer, int netId, ClassModel model) {
    int prefix = NetId.connectionId(netId);
    if (!peer.isTrusted() && !accepted.get(model.number)) {
      throw new MalformedException(
          "this world does not accept " + model.name + " from its clients");
    } else if (netId == NetId.NONE || (model.fixedNetId != 0 && netId != model.fixedNetId)) {
      throw new MalformedException(
          model.name + " cannot have NetId " + Integer.toUnsignedString(netId));
    } else if (peer.sharesActors) {
      // Each server has its own instance of a class with a fixed id.
      return model.fixedNetId == 0 || !peer.isPartner;
    } else if (model.fixedNetId != 0 || peer.hasPrefix(prefix)) {
      return true;
    } else if (!peer.dialled) {
      throw new MalformedException(
          "NetId "
              + Integer.toUnsignedString(netId)
              + " is not in the range of connection "
              + peer.id);
    }
    // Passed on from a third world. If we are that world or are linked to it, we need no
    // go-between.
    return !netIds.isOwnPrefix(prefix) && !connectionIds.isConnected(prefix);
  }
}
