package dev.statecast.internal.cluster;

import dev.statecast.internal.call.Call;
import dev.statecast.internal.identity.ServerSet;
import dev.statecast.internal.net.HandshakeMessage;
import dev.statecast.internal.schema.WireNumbers.CredentialsField;
import dev.statecast.internal.schema.WireNumbers.GreetingField;
import dev.statecast.internal.wire.Tags;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The part of a handshake message that only a cluster's servers and clients send. */
final class Credentials {
  private static final int DIGEST_BYTES = 32;

  /** Between servers: the digests of the secret and of the plan, and the sender's incarnation. */
  byte[] proof = {};

  byte[] plan = {};
  long incarnation;

  /** Given to a client in a welcome, and shown in its hello to the other servers. */
  UUID key = Call.NO_CALLER;

  /** In that welcome: by server, the {@linkplain ServerGroup#publicPart part} of its address. */
  final Map<Integer, String> servers = new TreeMap<>();

  /** In that welcome: the client is not to join anew by itself when it cannot resume. */
  boolean noRejoin;

  /** Null if the message has none. */
  static @Nullable Credentials in(HandshakeMessage message) {
    WireReader field = message.extension(GreetingField.CREDENTIALS, Tags.DELIMITED);
    if (field == null) {
      return null;
    }
    Credentials read = new Credentials();
    WireReader in = WireReader.of(field.bytes(HandshakeMessage.MAX_DESCRIPTION_BYTES));
    while (in.hasMore()) {
      int tag = in.tag();
      switch (Tags.number(tag)) {
        case CredentialsField.PROOF -> read.proof = in.as(tag, Tags.DELIMITED).bytes(DIGEST_BYTES);
        case CredentialsField.PLAN -> read.plan = in.as(tag, Tags.DELIMITED).bytes(DIGEST_BYTES);
        case CredentialsField.INCARNATION -> read.incarnation = in.as(tag, Tags.VARINT).varint64();
        case CredentialsField.KEY ->
            read.key = WireReader.of(in.as(tag, Tags.DELIMITED).bytes(2 * Long.BYTES)).uuid();
        case CredentialsField.SERVERS -> read.readServer(in.as(tag, Tags.DELIMITED));
        case CredentialsField.NO_REJOIN -> read.noRejoin = in.as(tag, Tags.VARINT).varint() != 0;
        default -> in.skip(tag);
      }
    }
    return read;
  }

  void addTo(HandshakeMessage message) {
    WireWriter out = new WireWriter();
    if (proof.length > 0) {
      out.bytesField(CredentialsField.PROOF, proof);
      out.bytesField(CredentialsField.PLAN, plan);
      out.varint64Field(CredentialsField.INCARNATION, incarnation);
    } else {
      int start = out.beginField(CredentialsField.KEY);
      out.uuid(key);
      out.end(start);
    }
    servers.forEach(
        (id, address) -> {
          int start = out.beginField(CredentialsField.SERVERS);
          out.varintField(CredentialsField.SERVER_ID, id);
          out.stringField(CredentialsField.SERVER_ADDRESS, address);
          out.end(start);
        });
    if (noRejoin) {
      out.varintField(CredentialsField.NO_REJOIN, 1);
    }
    message.extensions.bytesField(GreetingField.CREDENTIALS, out.toByteArray());
  }

  private void readServer(WireReader in) {
    int outer = in.enter();
    int id = 0;
    String address = "";
    while (in.hasMore()) {
      int tag = in.tag();
      switch (Tags.number(tag)) {
        case CredentialsField.SERVER_ID -> id = in.as(tag, Tags.VARINT).varint();
        case CredentialsField.SERVER_ADDRESS ->
            address = in.as(tag, Tags.DELIMITED).string(RegionMap.MAX_ADDRESS_BYTES);
        default -> in.skip(tag);
      }
    }
    in.leave(outer);
    servers.put(id, address);
    ServerSet.checkCount(servers.size(), "a cluster has");
  }
}
