package dev.statecast.internal.encoding;

import dev.statecast.internal.environment.Environment;

/** A world's encodings, and the one place that chooses among them. */
public final class Encodings {
  /** Versions run from 0 to below this. */
  static final int VERSIONS = 2;

  /** In the rising order of their versions. */
  public final StateEncoding[] all;

  /** The highest version that this world offers or takes. */
  public final int offeredVersion;

  public Encodings(Environment env, boolean packs) {
    all = new StateEncoding[] {new ProtobufEncoding(env), new PackedEncoding(env)};
    offeredVersion = packs ? all[all.length - 1].version : 0;
  }

  /** The best encoding for a peer. It offers version 0 if its schema is not the same as ours. */
  public StateEncoding choose(int peersVersion) {
    StateEncoding best = all[0];
    for (StateEncoding encoding : all) {
      best = encoding.version <= Math.min(peersVersion, offeredVersion) ? encoding : best;
    }
    return best;
  }
}
