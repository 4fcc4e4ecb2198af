package dev.statecast.internal.net;

import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.schema.Description;
import dev.statecast.internal.schema.DescriptionException;
import dev.statecast.internal.schema.PeerCompatibility;
import dev.statecast.internal.schema.PeerCompatibility.Side;
import dev.statecast.internal.schema.SchemaValidator;
import dev.statecast.internal.state.CloseCause;
import dev.statecast.internal.state.Factories;
import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.WireWriter;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** The part of a handshake in which two worlds find out whether their schemas can talk. */
public final class SchemaExchange {
  private final Environment env;
  private final Factories factories;

  /** By their descriptions. Thousands of clients may have one older version. */
  private final Map<String, PeerSchema> inUse = new HashMap<>();

  public SchemaExchange(Environment env, Factories factories) {
    this.env = env;
    this.factories = factories;
  }

  /** Takes a peer's description, or closes the connection if it does not agree with ours. */
  boolean accept(Peer peer, HandshakeMessage greeting) {
    String text = greeting.description;
    if (text == null) {
      throw new MalformedException("the schemas differ, and the peer has not described its own");
    }
    try {
      PeerSchema known = inUse.get(text);
      Description described = known != null ? known.theirs : SchemaValidator.readPeer(text);
      Side theirs = new Side(described, greeting.locked);
      Side ours = new Side(env.schema.description, env.schema.locked);
      String refusal =
          new PeerCompatibility(peer.dialled ? theirs : ours, peer.dialled ? ours : theirs)
              .refusal();
      if (refusal != null) {
        peer.abort(CloseCause.INCOMPATIBLE, refusal);
        return false;
      }
      if (peer.schema != null) {
        peer.schema.release(peer);
      }
      Runnable forget = () -> inUse.remove(text);
      peer.schema = known != null ? known : new PeerSchema(env, factories, text, described, forget);
      inUse.put(text, peer.schema);
      peer.schema.retain(peer);
      return true;
    } catch (DescriptionException e) {
      throw new MalformedException("the peer's schema: " + e.getMessage());
    }
  }

  /** Sends a greeting with our description, or closes the connection if that is too large. */
  boolean describe(Peer peer, HandshakeMessage greeting) {
    greeting.description = env.schema.description.toString();
    WireWriter message = greeting.write();
    if (peer.abortIfTooLarge("the schemas differ, and a description", message.size())) {
      return false;
    }
    peer.session.send(message);
    return true;
  }

  boolean isOurs(HandshakeMessage greeting) {
    return Arrays.equals(greeting.fingerprint, env.schema.fingerprint);
  }
}
