package dev.statecast.sample.window;

import dev.statecast.prediction.Simulation;
import dev.statecast.sample.client.GameClient;
import java.util.Locale;

/**
 * The network's round trip, the bytes per second and the corrections, with a reminder of the keys.
 */
final class TrafficMeter {
  static final int WIDTH = 290;
  static final int HEIGHT = 61;

  private final GameClient client;
  private double readAtMillis;
  private long bytesThen;
  private double bytesPerSecond;

  TrafficMeter(GameClient client) {
    this.client = client;
  }

  void draw(Pen pen) {
    long bytes = client.world().counters().bytesReceived();
    double now = client.world().timeMillis();
    if (now - readAtMillis >= 1_000) {
      bytesPerSecond = (bytes - bytesThen) * 1_000 / (now - readAtMillis);
      bytesThen = bytes;
      readAtMillis = now;
    }
    String line =
        String.format(
            Locale.ROOT,
            "RTT %.0f ms    %.1f kB/s    %d actors",
            client.connection().networkRttMillis(),
            bytesPerSecond / 1_000,
            client.world().all(Object.class).size());
    pen.panel(WIDTH, HEIGHT);
    pen.centred(line, WIDTH / 2.0, 18, Pen.BODY, Pen.PARCHMENT);
    Simulation simulation = client.simulation();
    String prediction =
        simulation.corrections() + " corrections in " + simulation.steps() + " steps";
    pen.centred(prediction, WIDTH / 2.0, 35, Pen.BODY, Pen.PARCHMENT);
    pen.centred("G grid    T tame    R ride    Tab attack", WIDTH / 2.0, 52, Pen.BODY, Pen.DIM);
  }
}
