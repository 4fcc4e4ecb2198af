package dev.statecast.transport;

import static com.google.common.truth.Truth.assertThat;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A user's program finds the transport, with our run-time dependencies and no JSpecify or native
 * library.
 */
class DiscoveryTest {
  private static final String PROGRAM =
      """
      package game;

      import dev.statecast.spi.*;

      public class Main {
        private Main() {}

        public static void main(String[] args) throws Exception {
          try (Transport tcp = java.util.ServiceLoader.load(Transport.class).findFirst().get()) {
            Acceptor acceptor = tcp.listen(java.net.URI.create("tcp://127.0.0.1:0"), 100);
            tcp.connect(acceptor.uri(), 100).send(new byte[] {42}, 0, 1);
            Link link;
            java.nio.ByteBuffer message;
            while ((link = acceptor.poll()) == null) Thread.sleep(1);
            while ((message = link.poll()) == null) Thread.sleep(1);
            System.out.println(message.get() + " through " + tcp.getClass().getModule().getName());
            try {
              tcp.connect(java.net.URI.create("quic://127.0.0.1:" + acceptor.uri().getPort()), 100);
            } catch (IllegalStateException e) {
              System.out.println(e.getMessage());
            }
          }
        }
      }
      """;

  @TempDir Path folder;

  @Test
  void onTheClassPath() throws Exception {
    String libraries = libraries();
    compile("-cp", libraries, write("Main.java", PROGRAM));
    assertThat(run("-cp", libraries + File.pathSeparator + classes(), "game.Main"))
        .containsMatch("42 through null(?s).*add io.netty:netty-codec-native-quic");
  }

  @Test
  void onTheModulePath() throws Exception {
    String libraries = libraries();
    String module = "module game { requires dev.statecast; uses dev.statecast.spi.Transport; }";
    compile("-p", libraries, write("Main.java", PROGRAM), write("module-info.java", module));
    assertThat(run("-p", libraries + File.pathSeparator + classes(), "-m", "game/game.Main"))
        .contains("42 through dev.statecast.transport");
  }

  private static String libraries() throws Exception {
    List<String> paths = new ArrayList<>();
    for (String name :
        List.of(
            "dev.statecast.annotations.Replicated",
            "dev.statecast.spi.Transport",
            "dev.statecast.transport.NettyTransport",
            "com.google.protobuf.CodedInputStream",
            "io.netty.buffer.ByteBuf",
            "io.netty.channel.Channel",
            "io.netty.channel.unix.Errors",
            "io.netty.handler.codec.DecoderException",
            "io.netty.handler.codec.http.HttpRequest",
            "io.netty.handler.codec.quic.Quic",
            "io.netty.handler.ssl.SslHandler",
            "io.netty.resolver.AddressResolver",
            "io.netty.util.NetUtil")) {
      URI location =
          Class.forName(name, false, DiscoveryTest.class.getClassLoader())
              .getProtectionDomain()
              .getCodeSource()
              .getLocation()
              .toURI();
      paths.add(Path.of(location).toString());
    }
    return String.join(File.pathSeparator, paths);
  }

  private String classes() {
    return folder.resolve("classes").toString();
  }

  private String write(String name, String source) throws IOException {
    return Files.writeString(folder.resolve(name), source).toString();
  }

  private void compile(String... arguments) {
    String[] all =
        Stream.concat(
                Stream.of("-Xlint:all", "-Werror", "-proc:none", "-d", classes()),
                Stream.of(arguments))
            .toArray(String[]::new);
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, all)).isEqualTo(0);
  }

  private String run(String... arguments) throws Exception {
    List<String> command = new ArrayList<>(List.of(arguments));
    command.add(0, Path.of(System.getProperty("java.home"), "bin", "java").toString());
    Path log = folder.resolve("log");
    Process process =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile()).start();
    try {
      assertThat(process.waitFor(60, SECONDS)).isTrue();
      return Files.readString(log);
    } finally {
      process.destroyForcibly();
    }
  }
}
