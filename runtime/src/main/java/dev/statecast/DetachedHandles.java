package dev.statecast;

import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Handle;
import dev.statecast.internal.value.Handles;
import org.jspecify.annotations.Nullable;

/** The references of a message that belongs to no world: NetIds, resolved by the caller. */
final class DetachedHandles implements Handles {
  private final References references;

  DetachedHandles(References references) {
    this.references = references;
  }

  static Context newContext() {
    Context context = new Context(Handles.NONE, Limits.defaults());
    context.keepsPartial = true;
    context.limitCollisions(/* isTrusted= */ false);
    return context;
  }

  @Override
  public @Nullable Handle ofActor(Object actor) {
    int netId = references.netId(actor);
    return netId == NetId.NONE ? null : ofNetId(netId);
  }

  @Override
  public @Nullable Object resolve(Handle handle) {
    return references.find(handle.netId, Object.class);
  }
}
