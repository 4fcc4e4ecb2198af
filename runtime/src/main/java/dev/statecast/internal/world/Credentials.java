package dev.statecast.internal.world;

import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.Tags;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;

/** The part of a greeting that only the worlds of a cluster send. */
final class Credentials {
  private static final int PROOF = 1;
  private static final int PLAN = 2;
  private static final int LIFE = 3;
  private static final int KEY = 4;
  private static final int SERVERS = 5;
  private static final int DIGEST_BYTES = 32;
  private static final int SERVER_ID = 1;
  private static final int SERVER_ADDRESS = 2;

  /** Between servers: the secret's digest, the plan's, and what tells a server from its past. */
  byte[] proof = {};

  byte[] plan = {};
  long life;

  /** Given to a client in a welcome, and shown in its hello to the other servers. */
  UUID key = Note.NOBODY;

  /** In that welcome: the servers, and the part of each one's address that differs. */
  final Map<Integer, String> servers = new TreeMap<>();

  static Credentials read(byte[] bytes) {
    Credentials read = new Credentials();
    WireReader in = Note.read(bytes);
    while (in.hasMore()) {
      int tag = in.tag();
      switch (Tags.number(tag)) {
        case PROOF -> read.proof = in.as(tag, Tags.DELIMITED).bytes(DIGEST_BYTES);
        case PLAN -> read.plan = in.as(tag, Tags.DELIMITED).bytes(DIGEST_BYTES);
        case LIFE -> read.life = in.as(tag, Tags.VARINT).varint64();
        case KEY ->
            read.key = Note.readKey(Note.read(in.as(tag, Tags.DELIMITED).bytes(Note.KEY_BYTES)));
        case SERVERS -> read.readServer(in.as(tag, Tags.DELIMITED));
        default -> in.skip(tag);
      }
    }
    return read;
  }

  byte[] write() {
    WireWriter out = new WireWriter();
    if (proof.length > 0) {
      out.bytesField(PROOF, proof);
      out.bytesField(PLAN, plan);
      out.varint64Field(LIFE, life);
    } else {
      int start = out.beginField(KEY);
      Note.writeKey(out, key);
      out.end(start);
    }
    servers.forEach(
        (id, address) -> {
          int start = out.beginField(SERVERS);
          out.varintField(SERVER_ID, id);
          out.stringField(SERVER_ADDRESS, address);
          out.end(start);
        });
    return out.toByteArray();
  }

  private void readServer(WireReader in) {
    int outer = in.enter();
    int id = 0;
    String address = "";
    while (in.hasMore()) {
      int tag = in.tag();
      switch (Tags.number(tag)) {
        case SERVER_ID -> id = in.as(tag, Tags.VARINT).varint();
        case SERVER_ADDRESS -> address = in.as(tag, Tags.DELIMITED).string(Atlas.MAX_ADDRESS_BYTES);
        default -> in.skip(tag);
      }
    }
    in.leave(outer);
    servers.put(id, address);
    if (servers.size() > Atlas.MAX_SERVERS) {
      throw new MalformedException("a cluster has more than " + Atlas.MAX_SERVERS + " servers");
    }
  }
}
