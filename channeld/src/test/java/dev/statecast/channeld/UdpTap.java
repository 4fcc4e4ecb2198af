package dev.statecast.channeld;

import io.netty.buffer.ByteBufUtil;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.URI;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;

/** A tap for KCP. Its counts include KCP's headers and repeats. */
final class UdpTap extends Tap {
  /** The share of datagrams that it drops, each way. */
  volatile double loss;

  private final DatagramSocket door = new DatagramSocket(0, InetAddress.getLoopbackAddress());
  private final Map<SocketAddress, DatagramSocket> farByPeer = new ConcurrentHashMap<>();
  private final Random random = new Random(1);
  private volatile boolean frozen;

  UdpTap(URI gateway) throws IOException {
    super(gateway);
    start(this::relayUp);
  }

  static DatagramPacket receive(DatagramSocket socket) throws IOException {
    DatagramPacket packet = new DatagramPacket(new byte[2_048], 2_048);
    socket.receive(packet);
    return packet;
  }

  @Override
  int port() {
    return door.getLocalPort();
  }

  @Override
  int connections() {
    return farByPeer.size();
  }

  @Override
  void freeze() {
    frozen = true;
  }

  @Override
  void thaw() {
    frozen = false;
  }

  @Override
  void cut() throws IOException {
    byte[] goodbye = ByteBufUtil.getBytes(KcpGoodbye.datagram(0));
    for (DatagramSocket far : farByPeer.values()) {
      far.send(new DatagramPacket(goodbye, goodbye.length));
    }
  }

  @Override
  public void close() {
    door.close();
    farByPeer.values().forEach(DatagramSocket::close);
  }

  private void relayUp() throws IOException {
    while (true) {
      DatagramPacket packet = receive(door);
      SocketAddress peer = packet.getSocketAddress();
      if (!farByPeer.containsKey(peer)) {
        DatagramSocket far = new DatagramSocket();
        far.connect(new InetSocketAddress(gateway.getHost(), gateway.getPort()));
        farByPeer.put(peer, far);
        start(() -> relayDown(far, peer));
      }
      if (random.nextDouble() >= loss) {
        toGateway.addAndGet(packet.getLength());
        farByPeer.get(peer).send(new DatagramPacket(packet.getData(), packet.getLength()));
      }
    }
  }

  private void relayDown(DatagramSocket far, SocketAddress peer) throws IOException {
    while (true) {
      DatagramPacket packet = receive(far);
      if (!frozen && random.nextDouble() >= loss) {
        fromGateway.addAndGet(packet.getLength());
        door.send(new DatagramPacket(packet.getData(), packet.getLength(), peer));
      }
    }
  }
}
