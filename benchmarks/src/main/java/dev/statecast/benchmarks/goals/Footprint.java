package dev.statecast.benchmarks.goals;

import dev.statecast.benchmarks.Program;
import dev.statecast.benchmarks.contenders.Contender;
import dev.statecast.benchmarks.contenders.ContenderKind;
import dev.statecast.benchmarks.contenders.Side;
import dev.statecast.benchmarks.workload.Mix;
import dev.statecast.benchmarks.workload.Workload;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.util.List;

/** The heap that a sender keeps in a steady state, beyond the game's objects: buffers and all. */
public record Footprint(ContenderKind contender, int actors, double bytesPerActor) {
  /** Enough for a sender to give up the buffer of its first frame. */
  private static final int FRAMES = 130;

  /** The serial collector can be told to compact fully, so that what is in use is what lives. */
  public static final List<String> JVM =
      List.of("-Xmx1g", "-XX:+UseSerialGC", "-XX:MarkSweepDeadRatio=0", "-XX:-UseTLAB");

  static Footprint measure(ContenderKind contender, int actors)
      throws IOException, InterruptedException {

    return new Footprint(
        contender, actors, Program.measure(Footprint.class, JVM, contender, actors)[0]);
  }

  /** Prints the bytes per actor of a contender and a number of actors. */
  public static void main(String[] args) {
    ContenderKind contender = ContenderKind.valueOf(args[0]);
    int actors = Integer.parseInt(args[1]);
    // What loading the classes leaves on the heap is no actor's cost.
    bytesKept(contender, 100);
    System.out.println((double) bytesKept(contender, actors) / actors);
  }

  private static long bytesKept(ContenderKind kind, int actors) {
    Workload workload = new Workload(actors, Mix.TYPICAL);
    long before = liveBytes();
    try (Contender contender = kind.create(Side.SEND, workload.characters())) {
      for (int i = 0; i < FRAMES; i++) {
        workload.advance();
        contender.frame();
      }
      return liveBytes() - before;
    } finally {
      Reference.reachabilityFence(workload);
    }
  }

  public static long liveBytes() {
    ManagementFactory.getMemoryMXBean().gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }
}
