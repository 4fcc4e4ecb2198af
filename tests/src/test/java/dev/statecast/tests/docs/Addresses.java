package dev.statecast.tests.docs;

import dev.statecast.World;

/** The guides' calls that need a fixed port, a certificate or a gateway. They are only compiled. */
final class Addresses {
  private Addresses() {}

  static void encrypted(World server, World client) {
    server.listen("tls://localhost:7777?cert=cert.pem&key=key.pem");
    client.connect("tls://localhost:7777?trust=cert.pem");
  }

  static void behindAGateway(World server, World client, String token) {
    server.listen("channeld://127.0.0.1:11288#west"); // the gateway's port for servers
    client.connect("channeld://127.0.0.1:12108#west", token); // its port for clients
  }
}
