package dev.statecast.internal.world;

import dev.statecast.internal.schema.Description;
import dev.statecast.internal.schema.DescriptionException;
import dev.statecast.internal.schema.PeerCompatibility;
import dev.statecast.internal.schema.PeerCompatibility.Side;
import dev.statecast.internal.schema.SchemaValidator;
import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.WireWriter;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** The part of a handshake in which two worlds find out whether their schemas can talk. */
final class SchemaExchange {
  private final Engine engine;

  /** By their descriptions. Thousands of clients may have one older version. */
  private final Map<String, PeerSchema> inUse = new HashMap<>();

  SchemaExchange(Engine engine) {
    this.engine = engine;
  }

  boolean accept(Peer peer, Greeting greeting) {
    if (greeting.description == null) {
      throw new MalformedException("the schemas differ, and the peer has not described its own");
    }
    try {
      PeerSchema known = inUse.get(greeting.description);
      Description described =
          known != null ? known.theirs : SchemaValidator.readPeer(greeting.description);
      Side theirs = new Side(described, greeting.locked);
      Side ours = new Side(engine.schema.description, engine.schema.locked);
      String refusal =
          new PeerCompatibility(peer.dialled ? theirs : ours, peer.dialled ? ours : theirs)
              .refusal();
      if (refusal != null) {
        peer.abort(refusal);
        return false;
      }
      release(peer);
      peer.schema = known != null ? known : new PeerSchema(engine, greeting.description, described);
      if (peer.schema.users.add(peer) && inUse.put(greeting.description, peer.schema) == null) {
        engine.memory.addShared(peer.schema.bytes());
      }
      return true;
    } catch (DescriptionException e) {
      throw new MalformedException("the peer's schema: " + e.getMessage());
    }
  }

  void release(Peer peer) {
    PeerSchema schema = peer.schema;
    if (schema != null && schema.users.remove(peer) && schema.users.isEmpty()) {
      inUse.remove(schema.text);
      engine.memory.addShared(-schema.bytes());
    }
  }

  /** Sends a greeting with our description, or closes the connection if that is too large. */
  boolean describe(Peer peer, Greeting greeting) {
    greeting.description = engine.schema.description.toString();
    WireWriter message = greeting.write();
    if (message.size() > peer.maxFrameBytes) {
      peer.abort(
          "the schemas differ, and a description of "
              + message.size()
              + " bytes is past the receiver's limit of "
              + peer.maxFrameBytes
              + (peer.dialled ? " (Limits.maxClientFrameBytes)" : " (Limits.maxFrameBytes)"));
      return false;
    }
    peer.session.send(message);
    return true;
  }

  boolean isOurs(Greeting greeting) {
    return Arrays.equals(greeting.fingerprint, engine.schema.fingerprint);
  }
}
