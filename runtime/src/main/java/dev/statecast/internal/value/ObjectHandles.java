package dev.statecast.internal.value;

import dev.statecast.NetId;

/** For copies of Java values: a handle stands for the object itself, spawned or not. */
public final class ObjectHandles implements Handles {
  @Override
  public Handle ofActor(Object actor) {
    return new Handle(NetId.NONE, actor);
  }

  @Override
  public Handle ofNetId(int netId) {
    throw new UnsupportedOperationException("a copy of Java values is never decoded");
  }
}
