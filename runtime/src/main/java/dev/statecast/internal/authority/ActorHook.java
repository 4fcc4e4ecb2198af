package dev.statecast.internal.authority;

import dev.statecast.internal.state.ActorRecord;

/** Hears of actors that come and go. */
public interface ActorHook {
  /** This world has spawned an actor. */
  default void spawned(ActorRecord actor) {}

  /** This world is about to despawn an actor with all its descendants. */
  default void despawning(ActorRecord top) {}

  /** One of those is about to cease to exist. */
  default void ending(ActorRecord actor) {}

  /** An actor, own or replica, is about to leave its channels. */
  default void leaving(ActorRecord actor) {}

  /** An actor lives on under a new NetId. {@link #ending} was not called for the old one. */
  default void renumbered(ActorRecord old, ActorRecord actor) {}
}
