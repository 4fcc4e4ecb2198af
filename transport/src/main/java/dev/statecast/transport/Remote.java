package dev.statecast.transport;

import io.netty.util.NetUtil;
import java.net.InetSocketAddress;

/** Who is at the other end of a link, and whether to compress for them. */
record Remote(String address, String host, String failureToOpen, boolean compress) {
  static Remote dialled(Endpoint endpoint) {
    return new Remote(
        endpoint.toString(),
        endpoint.bareHost(),
        "cannot connect to " + endpoint,
        endpoint.compresses());
  }

  static Remote accepted(Endpoint listening, InetSocketAddress peer) {
    return new Remote(
        listening.scheme() + "://" + NetUtil.toSocketAddressString(peer),
        NetUtil.toAddressString(peer.getAddress()),
        "the " + listening.scheme() + " handshake failed",
        listening.compresses());
  }
}
