package dev.statecast.internal.world;

/** Knows the actors of a cluster by their identities. */
public final class Census {
  final Engine engine;

  Census(Engine engine) {
    this.engine = engine;
  }
}
