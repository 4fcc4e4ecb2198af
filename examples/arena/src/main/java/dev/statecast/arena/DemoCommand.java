package dev.statecast.arena;

import dev.statecast.NetworkConditions;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.arena.net.Server;
import dev.statecast.arena.rules.GameSchema;
import dev.statecast.arena.trial.Figures;
import dev.statecast.arena.trial.Trial;
import dev.statecast.arena.window.ArenaWindow;
import io.netty.pkitesting.CertificateBuilder;
import io.netty.pkitesting.X509Bundle;
import java.io.File;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The whole game in one process. */
@Command(
    name = "demo",
    description = {
      "Starts a server, bots and a window.",
      "With no display a bot plays, and the exit status is 0 only if it meets the targets."
    })
final class DemoCommand implements Callable<Integer> {
  @Option(names = "--lag", paramLabel = "MS", description = "The round trip.")
  int lag = 150;

  @Option(names = "--jitter", paramLabel = "MS", description = "The most that a packet is late.")
  int jitter;

  @Option(names = "--loss", paramLabel = "PERCENT", description = "Loses packets, both ways.")
  double loss;

  @Option(names = "--bots", paramLabel = "COUNT", description = "How many opponents.")
  int bots = 3;

  @Option(names = "--headless", description = "Acts as if there were no display.")
  boolean headless;

  @SuppressWarnings("NullAway.Init")
  @Spec
  CommandSpec command;

  @Override
  public Integer call() throws Exception {
    check("--lag", lag, 0, 1_000);
    check("--jitter", jitter, 0, 200);
    check("--loss", loss, 0, 50);
    check("--bots", bots, 1, 15);
    NetworkConditions network =
        NetworkConditions.perfect()
            .withDelay(Duration.ofMillis(lag).dividedBy(2))
            .withJitter(Duration.ofMillis(jitter))
            .withLoss(loss / 100);
    return headless || !ArenaWindow.hasDisplay() ? measure(network) : play(network);
  }

  private int measure(NetworkConditions network) {
    Figures on = Trial.run(network, bots, /* predicting= */ true);
    Figures off = Trial.run(network, bots, /* predicting= */ false);
    PrintWriter out = command.commandLine().getOut();
    out.printf("Round trip %d ms, jitter %d ms, loss %s%%%n", lag, jitter, loss);
    out.printf("%s", Figures.table(on, off)).flush();
    return on.meetTargets() ? 0 : 1;
  }

  /** Over QUIC, whose datagrams let a lost packet hold up no other. */
  private int play(NetworkConditions network) throws Exception {
    X509Bundle identity =
        new CertificateBuilder()
            .subject("CN=arena")
            .addSanIpAddress("127.0.0.1")
            .setIsCertificateAuthority(true)
            .buildSelfSigned();
    File cert = identity.toTempCertChainPem();
    File key = identity.toTempPrivateKeyPem();
    try (World world = new World(GameSchema.get())) {
      Server server = new Server(world);
      for (int i = 0; i < bots; i++) {
        server.addBot(/* armed= */ true);
      }
      String address = world.listen("quic://127.0.0.1:0?cert=" + cert + "&key=" + key);

      World player = new World(GameSchema.get(), WorldOptions.defaults().withConditions(network));
      player.connect(address + "?trust=" + cert);
      CompletableFuture<?> closed = ArenaWindow.open(player);
      while (!closed.isDone()) {
        world.tick();
        Thread.sleep(16);
      }
      closed.join();
      return 0;
    }
  }

  private void check(String option, double value, int min, int max) {
    if (!(value >= min && value <= max)) {
      throw new ParameterException(
          command.commandLine(), option + " must be from " + min + " to " + max);
    }
  }
}
