package dev.statecast.benchmarks.interest;

import dev.statecast.Connection;
import dev.statecast.Grid;
import dev.statecast.benchmarks.FrameBenchmark.Traffic;
import dev.statecast.benchmarks.workload.Character;
import dev.statecast.benchmarks.workload.Mix;
import dev.statecast.benchmarks.workload.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.Warmup;

/**
 * The typical mix on a grid, with one moving connection for every ten actors, at one density. A
 * frame places the actors that have moved, moves every view, and ticks.
 */
// The compiler needs this long for so many methods, on two cores.
@Warmup(iterations = 8, time = 1)
public class GridBenchmark extends ServerBenchmark {
  private static final double CELL_SIZE = 40;

  /** With the cells that it touches, a view holds about 200 actors. */
  private static final double RADIUS = 50;

  private static final double VIEWER_STEP = 0.3;

  /** A connection that walks straight on, and turns back at the edges. */
  private static final class Viewer {
    final Connection connection;
    double x;
    double y;
    double stepX;
    double stepY;

    Viewer(Connection connection, double width, SplittableRandom random) {
      this.connection = connection;
      x = random.nextDouble(width);
      y = random.nextDouble(width);
      double heading = random.nextDouble(2 * Math.PI);
      stepX = VIEWER_STEP * Math.cos(heading);
      stepY = VIEWER_STEP * Math.sin(heading);
    }

    void walk(double width) {
      x += stepX;
      y += stepY;
      stepX = x < 0 || x > width ? -stepX : stepX;
      stepY = y < 0 || y > width ? -stepY : stepY;
    }
  }

  @Param({"1000", "8000", "10000", "80000"})
  public int actors;

  private final Grid grid = world.grid("map", CELL_SIZE);
  private final List<Viewer> viewers = new ArrayList<>();
  private final List<Character> moved = new ArrayList<>();
  private Workload workload;
  private List<Character> crowd;
  private float[] lastX;
  private double width;

  @Setup(Level.Trial)
  public void start() {
    float scale = (float) Math.sqrt(actors / 10_000.0);
    width = 1_000 * scale;
    SplittableRandom random = new SplittableRandom(1);
    connect(actors / 10).forEach(connection -> viewers.add(new Viewer(connection, width, random)));
    workload = new Workload(actors, Mix.TYPICAL);
    crowd = workload.characters();
    lastX = new float[actors];
    for (Character character : crowd) {
      character.x *= scale;
      character.z *= scale;
      world.spawn(character);
    }
    changeFields();
    frame(new Traffic());
    System.out.println("a connection sees " + countSeen() / viewers.size() + " actors on average");
  }

  /** Untimed: a game knows whom it has moved. */
  @Setup(Level.Invocation)
  public void changeFields() {
    workload.advance();
    moved.clear();
    for (int i = 0; i < actors; i++) {
      if (lastX[i] != crowd.get(i).x) {
        lastX[i] = crowd.get(i).x;
        moved.add(crowd.get(i));
      }
    }
    for (Viewer viewer : viewers) {
      viewer.walk(width);
    }
  }

  @Benchmark
  public void frame(Traffic traffic) {
    for (Character character : moved) {
      grid.place(character, character.x, character.z);
    }
    for (Viewer viewer : viewers) {
      grid.view(viewer.connection, viewer.x, viewer.y, RADIUS);
    }
    tick(traffic);
  }

  /** A filter is asked once of each actor in sight. */
  private long countSeen() {
    long[] seen = {0};
    viewers.forEach(viewer -> viewer.connection.setFilter(actor -> ++seen[0] > 0));
    tick(new Traffic());
    viewers.forEach(viewer -> viewer.connection.setFilter(null));
    return seen[0];
  }
}
