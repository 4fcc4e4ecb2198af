package dev.statecast.integration;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.concurrent.FutureTask;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The gateway module's jar speaks KCP by itself, with no jar of a KCP library beside it. */
class KcpIT {
  private static final Path CHANNELD = Jars.named("statecast-channeld");

  /** After the conversation's id: segment 0, which acknowledges the login and refuses it. */
  private static final String REFUSAL =
      "51002000" + "00000000" + "00000000" + "01000000" + "0d000000" + "43480008000a0620012a020801";

  private static final String DIAL =
      """
      package game;

      import dev.statecast.Connection;
      import dev.statecast.World;

      public final class Dial {
        public static void main(String[] args) throws InterruptedException {
          try (World client = new World(GameSchema.get())) {
            Connection connection = client.connect(args[0]);
            while (connection.closeReason() == null) {
              client.tick();
              Thread.sleep(1);
            }
            System.out.println(connection.closeReason());
          }
        }
      }
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aGameSendsItsLoginAndReadsTheAnswer(boolean onModulePath) throws Exception {
    Project game = Arena.in(folder, "arena").with(DIAL).dependsOn(Jars.tcp()).dependsOn(CHANNELD);
    if (onModulePath) {
      game.with("module game { requires dev.statecast; }");
    }
    game.build();
    try (DatagramSocket port = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
      new Thread(new FutureTask<>(() -> refuseAll(port))).start();
      String uri = "channeld://127.0.0.1:" + port.getLocalPort() + "?kcp=true";
      assertThat(game.run("game.Dial", uri).orFail())
          .contains("cannot connect to " + uri + ": the gateway refused to let this peer in");
    }
  }

  @Test
  void theLibraryIsRelocatedHiddenAndCredited() throws IOException {
    ModuleDescriptor module = ModuleFinder.of(CHANNELD).findAll().iterator().next().descriptor();
    assertThat(module.isAutomatic()).isFalse();
    assertThat(module.exports()).isEmpty();
    assertThat(module.packages())
        .containsExactly(
            "dev.statecast.channeld",
            "dev.statecast.channeld.shaded.kcp",
            "dev.statecast.channeld.shaded.kcp.internal");
    try (ZipFile jar = new ZipFile(CHANNELD.toFile())) {
      assertThat(jar.getEntry("META-INF/licenses/kcp-netty.txt")).isNotNull();
    }
  }

  @Test
  void thePublishedPomDoesNotBringTheLibrary() throws IOException {
    String pom = Files.readString(Jars.ROOT.resolve("channeld/target/dependency-reduced-pom.xml"));
    assertThat(pom).contains("<artifactId>statecast-transport</artifactId>");
    assertThat(pom).doesNotContain("<artifactId>kcp-netty</artifactId>");
  }

  /** Ends when the port is closed. */
  private static Void refuseAll(DatagramSocket port) throws IOException {
    byte[] refusal = HexFormat.of().parseHex(REFUSAL);
    while (true) {
      DatagramPacket login = new DatagramPacket(new byte[2_048], 2_048);
      port.receive(login);
      byte[] answer =
          ByteBuffer.allocate(Integer.BYTES + refusal.length)
              .put(login.getData(), 0, Integer.BYTES)
              .put(refusal)
              .array();
      port.send(new DatagramPacket(answer, answer.length, login.getSocketAddress()));
    }
  }
}
