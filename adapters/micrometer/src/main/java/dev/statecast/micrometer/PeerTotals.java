package dev.statecast.micrometer;

import static dev.statecast.micrometer.Description.meter;

import dev.statecast.internal.net.Peer;
import dev.statecast.internal.net.Peers;
import dev.statecast.internal.net.TrafficCounters;

/**
 * What a world's connections add up to. {@code World.counters()} has most of it too, but walks them
 * and makes garbage for each figure.
 */
final class PeerTotals {
  private final Peers peers;
  private final TrafficCounters traffic = new TrafficCounters();
  private int clients;
  private int servers;
  private int suspended;
  private long queuedBytes;

  /** How many know their round trip, and the sums of those. */
  private int timed;

  private double rttMillis;
  private double networkRttMillis;

  PeerTotals(Sampler sampler, Peers peers) {
    this.peers = peers;
    Description open = meter("connections", "Open connections");
    sampler.gauge(open.tag("peer", "client"), () -> clients);
    sampler.gauge(open.tag("peer", "server"), () -> servers);
    sampler.gauge(
        meter("connections.suspended", "Open connections that wait to resume"), () -> suspended);
    sampler.counter(
        meter("sent", "Bytes handed to the transport").inBytes(), () -> traffic.bytesSent);
    sampler.counter(
        meter("received", "Bytes taken from the transport").inBytes(), () -> traffic.bytesReceived);
    sampler.counter(
        meter("messages.sent", "Frames, heartbeats and handshake messages sent"),
        () -> traffic.messagesSent);
    sampler.counter(
        meter("messages.received", "Frames, heartbeats and handshake messages received"),
        () -> traffic.messagesReceived);
    sampler.gauge(meter("queued", "Bytes that wait to be sent").inBytes(), () -> queuedBytes);
    sampler.timeGauge(
        meter("rtt", "The connections' mean round trip, with the waits for a tick"),
        () -> rttMillis / Math.max(1, timed));
    sampler.timeGauge(
        meter("rtt.network", "The connections' mean round trip on the network alone"),
        () -> networkRttMillis / Math.max(1, timed));
  }

  void measure() {
    traffic.bytesSent = traffic.bytesReceived = traffic.messagesSent = traffic.messagesReceived = 0;
    clients = servers = suspended = timed = 0;
    queuedBytes = 0;
    rttMillis = networkRttMillis = 0;
    traffic.addTraffic(peers.past);
    for (int i = 0; i < peers.all.size(); i++) {
      add(peers.all.get(i));
    }
  }

  private void add(Peer peer) {
    traffic.addTraffic(peer.session.traffic);
    queuedBytes += peer.queuedBytes();
    if (!peer.isOpen()) {
      return;
    } else if (peer.isTrusted()) {
      servers++;
    } else {
      clients++;
    }
    suspended += peer.session.isSuspended() ? 1 : 0;
    if (peer.session.heartbeat.rttMillis() > 0) {
      timed++;
      rttMillis += peer.session.heartbeat.rttMillis();
      networkRttMillis += peer.session.heartbeat.networkRttMillis();
    }
  }
}
