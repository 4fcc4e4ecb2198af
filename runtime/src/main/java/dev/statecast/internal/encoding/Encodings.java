package dev.statecast.internal.encoding;

import dev.statecast.internal.environment.Environment;
import java.util.Arrays;

/** A world's encodings, and the one place that chooses among them. */
public final class Encodings {
  /** Protobuf, and then the packed one. */
  public final StateEncoding[] all;

  /** The version that this world offers or takes beside version 0; else 0. */
  public final int offeredVersion;

  public Encodings(Environment env, boolean packs) {
    all = new StateEncoding[] {new ProtobufEncoding(env), new PackedEncoding(env)};
    offeredVersion = packs ? all[1].version : 0;
  }

  /** A new writer for each encoding, by its index. */
  public StateWriter[] newWriters() {
    return Arrays.stream(all).map(StateEncoding::newWriter).toArray(StateWriter[]::new);
  }

  /** The best encoding for a peer. It offers version 0 if its schema is not the same as ours. */
  public StateEncoding choose(int peersVersion) {
    return all[peersVersion != 0 && peersVersion == offeredVersion ? 1 : 0];
  }
}
