package dev.statecast.arena;

import dev.statecast.World;
import io.netty.pkitesting.CertificateBuilder;
import io.netty.pkitesting.X509Bundle;
import java.io.File;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Joins the worlds of this process by QUIC, whose datagrams let a lost packet hold up no other. */
final class Loopback {
  private final File cert;
  private final File key;

  Loopback() throws Exception {
    X509Bundle identity =
        new CertificateBuilder()
            .subject("CN=arena")
            .addSanIpAddress("127.0.0.1")
            .setIsCertificateAuthority(true)
            .buildSelfSigned();
    cert = identity.toTempCertChainPem();
    key = identity.toTempPrivateKeyPem();
  }

  /** Returns the address to dial. */
  String listen(World world) {
    return world.listen("quic://127.0.0.1:0?cert=" + cert + "&key=" + key) + "?trust=" + cert;
  }

  /** Runs the worlds that have no window, for as long as the window is open. */
  static void tickUntil(CompletableFuture<?> closed, List<World> worlds)
      throws InterruptedException {
    while (!closed.isDone()) {
      worlds.forEach(World::tick);
      Thread.sleep(16);
    }
    closed.join();
  }
}
