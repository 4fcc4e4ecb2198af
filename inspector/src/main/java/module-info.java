/** Serves a live, read-only web page of a world on the loopback address. */
module dev.statecast.inspector {
  requires transitive dev.statecast;
  requires jdk.httpserver;
  requires static org.jspecify;

  exports dev.statecast.inspector;
}
