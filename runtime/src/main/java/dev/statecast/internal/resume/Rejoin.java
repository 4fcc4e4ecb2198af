package dev.statecast.internal.resume;

import dev.statecast.Limits;
import dev.statecast.internal.net.Handshake;
import dev.statecast.internal.net.LinkRecovery;
import dev.statecast.internal.net.Network;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.net.Redialler;
import dev.statecast.internal.state.CloseCause;
import dev.statecast.internal.state.NetIds;
import java.time.Duration;

/**
 * Opens a connection in place of one that could not resume. Its hello shows the old token, so that
 * a listener which still has the old connection ends that first.
 */
final class Rejoin implements LinkRecovery {
  private final Redialler redialler;
  private final Peer peer;
  private final NetIds netIds;
  private final Handshake handshake;
  private final byte[] formerToken;
  private int attempt;
  private String lastFailure = "no answer";

  Rejoin(NetIds netIds, Handshake handshake, Network network, Peer peer, Resumption former) {
    this.netIds = netIds;
    this.handshake = handshake;
    this.peer = peer;
    formerToken = former.token;
    attempt = former.attempt;
    Limits limits = peer.env.limits;
    long patienceNanos = limits.handshakeTimeout().toNanos();
    redialler = new Redialler(network, peer, patienceNanos, limits.rejoinTimeout().toNanos());
  }

  @Override
  public void lost(CloseCause cause, String reason) {
    lastFailure = reason;
    peer.session.link.close();
    redialler.fail();
  }

  @Override
  public boolean hasLink() {
    return redialler.isDialling();
  }

  @Override
  public void retryNow() {
    peer.session.link.close();
    redialler.reset();
  }

  @Override
  public void maintain() {
    Duration timeout = peer.env.limits.rejoinTimeout();
    if (peer.env.nowNanos - peer.startedNanos > timeout.toNanos()) {
      String limit = timeout.toMillis() + " ms (Limits.rejoinTimeout)";
      peer.abort(CloseCause.LINK_LOST, "could not join anew within " + limit + ": " + lastFailure);
    } else if (netIds.connectionId() != 0 && redialler.step()) {
      peer.session.send(
          Resumption.withToken(handshake.hello(peer), formerToken, 0, ++attempt).write());
    }
  }
}
