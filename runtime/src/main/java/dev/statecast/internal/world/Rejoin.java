package dev.statecast.internal.world;

import dev.statecast.Limits;

/**
 * Opens a connection in place of one that could not resume. Its hello shows the old token, so that
 * a listener which still has the old connection ends that first.
 */
final class Rejoin {
  final Redialler redialler;
  private final Peer peer;
  private final Engine engine;
  private final byte[] formerToken;
  private int attempt;
  private String lastFailure = "no answer";

  Rejoin(Peer peer, Resumption former) {
    this.peer = peer;
    engine = peer.engine;
    formerToken = former.token;
    attempt = former.attempt;
    redialler = new Redialler(peer, engine.limits.handshakeTimeout().toNanos());
  }

  void fail(String reason) {
    lastFailure = reason;
    peer.session.link.close();
    redialler.fail();
  }

  /** The game has dialled the same address itself, perhaps with a fresher token. */
  void startOver(String token) {
    peer.token = token;
    peer.session.link.close();
    redialler.reset();
  }

  /** Gives up or tries again, if the time has come. */
  void maintain() {
    Limits limits = engine.limits;
    if (engine.nowNanos - peer.startedNanos > limits.rejoinTimeout().toNanos()) {
      peer.abort(
          "could not join anew within "
              + limits.rejoinTimeout().toMillis()
              + " ms (Limits.rejoinTimeout): "
              + lastFailure);
    } else if (engine.netIds.connectionId() != 0 && redialler.step()) {
      Greeting hello = engine.network.handshake.hello(peer);
      hello.resumeToken = formerToken;
      hello.attempt = ++attempt;
      peer.session.send(hello.write());
    }
  }
}
