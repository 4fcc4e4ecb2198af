package dev.statecast.internal.probe;

import dev.statecast.Connection;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.net.Session;

/**
 * The figures of one of {@link Probe#links}. On a cluster's client, those that a {@link Connection}
 * gives are of all links together, or of the active one.
 */
public record LinkReading(
    long bytesSent,
    long bytesReceived,
    double rttMillis,
    double networkRttMillis,
    boolean isSuspended,
    boolean hasBudget) {

  public static LinkReading of(Connection link) {
    Peer peer = (Peer) link;
    Session session = peer.session;
    return new LinkReading(
        session.traffic.bytesSent,
        session.traffic.bytesReceived,
        session.heartbeat.rttMillis(),
        session.heartbeat.networkRttMillis(),
        session.isSuspended(),
        peer.budget != null);
  }
}
