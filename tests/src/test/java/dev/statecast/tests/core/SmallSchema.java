package dev.statecast.tests.core;

import dev.statecast.WorldSchema;
import java.io.InputStream;
import java.util.Map;

/** What an earlier build, with only {@link CoreActor}, would have generated. */
final class SmallSchema extends WorldSchema {
  SmallSchema() {
    super("Game", /* locked= */ false, Map.of(1, CoreActorReplicator.get()));
  }

  @Override
  protected InputStream openDescriptorSet() {
    return null;
  }
}
