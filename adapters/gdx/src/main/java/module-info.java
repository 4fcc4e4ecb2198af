/** Lets properties hold libGDX's types. Requiring this module is all that it takes. */
// libGDX has no descriptor, so its module is named after its jar.
@SuppressWarnings({"requires-automatic", "requires-transitive-automatic"})
module dev.statecast.gdx {
  requires transitive dev.statecast.annotations;
  requires transitive gdx;
  requires static org.jspecify;

  exports dev.statecast.adapters.com.badlogic.gdx;
  exports dev.statecast.gdx;
}
