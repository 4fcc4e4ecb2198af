import org.jspecify.annotations.NullMarked;

/** A fixed step for a world, with prediction, lag compensation, rollback and lock-step. */
// The modules that see internal packages are built after this module.
@SuppressWarnings("module")
@NullMarked
module dev.statecast.prediction {
  requires transitive dev.statecast;
  requires static org.jspecify;

  exports dev.statecast.prediction;
  exports dev.statecast.prediction.generated;
  exports dev.statecast.prediction.internal to
      dev.statecast.testkit;
  exports dev.statecast.prediction.internal.client to
      dev.statecast.testkit;
  exports dev.statecast.prediction.internal.loop to
      dev.statecast.micrometer,
      dev.statecast.testkit;
}
