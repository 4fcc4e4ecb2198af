/** Lets properties hold JOML's types. Requiring this module is all that it takes. */
module dev.statecast.joml {
  requires transitive dev.statecast.annotations;
  requires transitive org.joml;
  requires static org.jspecify;

  exports dev.statecast.adapters.org.joml;
  exports dev.statecast.joml;
}
