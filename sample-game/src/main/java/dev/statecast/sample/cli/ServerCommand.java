package dev.statecast.sample.cli;

import dev.statecast.inspector.Inspector;
import dev.statecast.sample.actors.GameState;
import dev.statecast.sample.demo.Pace;
import dev.statecast.sample.server.Host;
import dev.statecast.sample.server.Saves;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs a world until the process is told to end. */
@Command(name = "server", description = "Runs a world until Ctrl-C, which saves every hero.")
public final class ServerCommand implements Runnable {
  @Parameters(paramLabel = "URI", description = "Where to listen; one or more, of any transport.")
  List<String> uris = List.of(NetworkOptions.DEFAULT_URI);

  @Option(names = "--saves", paramLabel = "FOLDER", description = "Where the heroes are kept.")
  Path folder = Path.of("saves");

  @Option(names = "--inspect", description = "Serves the inspector, and prints its address.")
  boolean inspect;

  @Option(
      names = "--part",
      paramLabel = "N",
      description = "Shares the world: the URIs are one for each server, and this is the Nth.")
  @Nullable Integer part;

  @Option(
      names = "--secret",
      defaultValue = "${env:STATECAST_SECRET}",
      showDefaultValue = CommandLine.Help.Visibility.NEVER,
      description =
          "What the servers of a shared world know each other by; else $STATECAST_SECRET.")
  @Nullable String secret;

  @Mixin DataOption data = new DataOption();

  @Override
  public void run() {
    try (Shutdown shutdown = new Shutdown();
        Host host = open()) {
      if (part == null) {
        uris.forEach(uri -> System.out.println("Listening at " + host.world().listen(uri)));
      } else {
        System.out.println("Server " + part + " of " + uris.size() + " is listening");
      }
      if (inspect) {
        System.out.println("Inspector at " + Inspector.serve(host.world()).address());
      }
      Pace pace = new Pace(GameState.FRAME_TIME);
      while (!shutdown.hasBegun()) {
        host.frameDespiteFaults();
        pace.awaitFrame();
      }
    } catch (IOException e) {
      throw new UncheckedIOException("cannot keep saves in " + folder + ": " + e, e);
    }
  }

  private Host open() throws IOException {
    if (part == null) {
      return new Host(data.read(), Saves.in(folder), System.nanoTime());
    } else if (secret == null) {
      throw new IllegalArgumentException("--part needs --secret");
    }
    return Host.ofPart(
        Ranges.check("--part", part, 1, uris.size()),
        uris,
        secret,
        data.read(),
        Saves.in(folder),
        System.nanoTime());
  }
}
