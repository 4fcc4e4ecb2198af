/** The annotations that mark what Statecast replicates. */
module dev.statecast.annotations {
  requires static org.jspecify;

  exports dev.statecast.annotations;
}
