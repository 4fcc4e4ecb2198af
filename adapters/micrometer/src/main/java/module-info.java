import org.jspecify.annotations.NullMarked;

/** Binds a world's figures to a Micrometer registry. */
// Micrometer has no descriptor, but declares its module name.
@SuppressWarnings({"requires-automatic", "requires-transitive-automatic"})
@NullMarked
module dev.statecast.micrometer {
  requires transitive dev.statecast;
  requires transitive micrometer.core;
  // Not transitive, or every game would need them to compile.
  requires static dev.statecast.prediction;
  requires static dev.statecast.rooms;
  requires static org.jspecify;

  exports dev.statecast.micrometer;
}
