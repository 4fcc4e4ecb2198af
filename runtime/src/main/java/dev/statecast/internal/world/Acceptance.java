package dev.statecast.internal.world;

import dev.statecast.NetId;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.wire.MalformedException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Which actors a world takes from its peers, and which of its own they take. */
public final class Acceptance {
  private final Engine engine;

  /** The numbers of the classes that peers who dialled in may spawn here. */
  private final BitSet accepted = new BitSet();

  Acceptance(Engine engine) {
    this.engine = engine;
  }

  public void accept(Class<?> type) {
    List<ClassModel> matching = new ArrayList<>(engine.schema.classes);
    matching.removeIf(model -> !type.isAssignableFrom(model.type));
    if (matching.isEmpty()) {
      throw new IllegalArgumentException(
          type.getName()
              + " is not a replicated class of this schema, nor a supertype of one; an event is accepted by giving it a handler");
    }
    matching.forEach(model -> accepted.set(model.number));
    for (Peer peer : engine.network.peers) {
      if (!peer.isTrusted()
          && (peer.step == Peer.Step.DONE || peer.step == Peer.Step.AWAITS_DESCRIPTION)
          && peer.closeReason() == null) {
        engine.network.handshake.announceAccepted(peer);
      }
    }
  }

  BitSet accepted() {
    return accepted;
  }

  /**
   * Whether an actor that enters a peer's channel is to have a replica.
   *
   * @throws MalformedException if the peer should have known better than to send it
   */
  boolean admits(Peer peer, int netId, ClassModel model) {
    int prefix = NetId.connectionId(netId);
    if (!peer.isTrusted() && !accepted.get(model.number)) {
      throw new MalformedException(
          "this world does not accept " + model.name + " from its clients");
    } else if (netId == NetId.NONE || (model.fixedNetId != 0 && netId != model.fixedNetId)) {
      throw new MalformedException(
          model.name + " cannot have NetId " + Integer.toUnsignedString(netId));
    } else if (peer.shard != null) {
      // Each server has its own instance of a class with a fixed id.
      return model.fixedNetId == 0 || !peer.isSibling();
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
    return !engine.netIds.isOwnPrefix(prefix) && !engine.network.isPeersPrefix(prefix);
  }

  /** Whether a peer that this world dialled would admit an actor. */
  boolean isTakenBy(Peer peer, Entry entry) {
    if (peer.isSibling()) {
      return true;
    } else if (entry.model().fixedNetId == 0
        && NetId.connectionId(entry.netId) != engine.netIds.connectionId()) {
      return false;
    } else if (peer.accepted.get(entry.model().number)) {
      return true;
    }
    if (!peer.declined.get(entry.model().number)) {
      peer.declined.set(entry.model().number);
      engine.warnings.add(
          entry.model().name
              + " is not sent to "
              + peer.remoteAddress()
              + ", which has not called World.accept for it");
    }
    return false;
  }
}
