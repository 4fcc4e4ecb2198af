package dev.statecast.sample.cli;

import dev.statecast.NetworkConditions;
import dev.statecast.sample.actors.GameState;
import dev.statecast.sample.demo.Demo;
import dev.statecast.sample.web.PageServer;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The whole game in one process, with a web page in the place of the window. */
@Command(
    name = "web",
    description = "Starts a server and bots, and serves the page until Ctrl-C. It saves nothing.")
public final class WebCommand implements Runnable {
  private static final int MAX_PORT = 65_535;

  @Option(names = "--host", description = "Where to listen. 0.0.0.0 lets other machines play.")
  String host = "127.0.0.1";

  @Option(names = "--port", description = "The page's port; 0 for any that is free.")
  int port = 8080;

  @Option(names = "--game-port", description = "The WebSocket's port; 0 for any that is free.")
  int gamePort = 7778;

  @Option(names = "--bots", description = "How many.")
  int bots = 6;

  @Option(names = "--page", paramLabel = "FOLDER", description = "Where the built page is.")
  Path folder = Path.of("web", "dist");

  @Mixin DataOption data = new DataOption();

  @Override
  public void run() {
    Ranges.check("--bots", bots, 0, Ranges.MAX_BOTS);
    InetSocketAddress address =
        new InetSocketAddress(host, Ranges.check("--port", port, 0, MAX_PORT));
    String uri = "ws://" + authority(Ranges.check("--game-port", gamePort, 0, MAX_PORT));
    try (Shutdown shutdown = new Shutdown();
        Demo demo = new Demo(data.read(), uri, NetworkConditions.perfect(), GameState.FRAME_TIME);
        PageServer page = new PageServer(folder, address, URI.create(demo.address()).getPort())) {
      System.out.println(bots + " bots are playing at " + demo.address());
      System.out.println("Open http://" + authority(page.port()) + "/ to play. Ctrl-C ends it.");
      demo.playWhile(bots, () -> !shutdown.hasBegun());
    }
  }

  private String authority(int withPort) {
    boolean isBareIpv6 = host.contains(":") && !host.startsWith("[");
    return (isBareIpv6 ? "[" + host + "]" : host) + ":" + withPort;
  }
}
