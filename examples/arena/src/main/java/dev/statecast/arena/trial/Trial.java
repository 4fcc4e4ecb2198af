package dev.statecast.arena.trial;

import dev.statecast.NetworkConditions;
import dev.statecast.arena.net.Client;
import dev.statecast.arena.net.Server;
import dev.statecast.arena.rules.Fighter;
import dev.statecast.arena.rules.GameSchema;
import dev.statecast.arena.rules.Move;
import dev.statecast.testkit.TestNetwork;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.IntSummaryStatistics;

/** A marksman among unarmed runners. The clock is virtual, so a busy machine changes nothing. */
public final class Trial {
  public static final int FRAMES = 10_000;
  private static final int QUIET_FRAMES = 600;
  static final Duration FRAME = Duration.ofSeconds(1).dividedBy(Fighter.STEPS_PER_SECOND);

  private record Input(float aim, int frame) {}

  private final TestNetwork network;
  private final Client client;
  private final Marksman marksman = new Marksman();
  private final Deque<Input> notShown = new ArrayDeque<>();
  private final IntSummaryStatistics delays = new IntSummaryStatistics();
  private int frame;

  private Trial(TestNetwork network) {
    this.network = network;
    client = new Client(network.addClient(), this::nextInput, effect -> {});
  }

  public static Figures run(NetworkConditions conditions, int bots, boolean predicting) {
    try (TestNetwork network = new TestNetwork(GameSchema.get())) {
      network.setDatagrams(true);
      network.setConditions(conditions);
      Server server = new Server(network.server());
      for (int i = 0; i < bots; i++) {
        server.addBot(/* armed= */ false);
      }
      Trial trial = new Trial(network);
      trial.client.setPredicting(predicting);
      return trial.measure();
    }
  }

  private Figures measure() {
    play(QUIET_FRAMES); // to join
    marksman.armed = true;
    play(FRAMES);
    marksman.armed = false;
    play(QUIET_FRAMES); // for the last shots to land
    notShown.forEach(input -> delays.accept(frame - input.frame));
    return new Figures(
        delays.getAverage(),
        delays.getMax(),
        client.simulation.corrections(),
        client.simulation.steps(),
        client.me().map(me -> me.score.gunHits).orElse(0),
        marksman.shots);
  }

  private Move nextInput() {
    Move move = marksman.next();
    if (marksman.armed) {
      notShown.add(new Input(move.aim(), frame));
    }
    return move;
  }

  private void play(int frames) {
    for (int end = frame + frames; frame < end; frame++) {
      network.advance(FRAME);
      network.tick();
      marksman.look(client);
      client.me().ifPresent(me -> noteShown(me.aim));
    }
  }

  /** A fighter that has taken one input has taken the earlier ones too. */
  private void noteShown(float aim) {
    while (notShown.stream().anyMatch(input -> input.aim == aim)) {
      delays.accept(frame - notShown.remove().frame);
    }
  }
}
