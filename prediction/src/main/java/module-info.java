import org.jspecify.annotations.NullMarked;

/** A fixed step for a world, with client-side prediction and lag compensation. */
@NullMarked
module dev.statecast.prediction {
  requires transitive dev.statecast;
  requires static org.jspecify;

  exports dev.statecast.prediction;
  exports dev.statecast.prediction.generated;
}
