package dev.statecast.benchmarks.goals;

import dev.statecast.Connection;
import dev.statecast.World;
import dev.statecast.benchmarks.GameSchema;
import dev.statecast.benchmarks.Program;
import dev.statecast.benchmarks.contenders.Contender;
import dev.statecast.benchmarks.contenders.ContenderKind;
import dev.statecast.benchmarks.contenders.Side;
import dev.statecast.benchmarks.contenders.Sink;
import dev.statecast.benchmarks.workload.Character;
import dev.statecast.benchmarks.workload.Mix;
import dev.statecast.benchmarks.workload.Workload;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.openjdk.jmh.util.ListStatistics;

/**
 * A client joins a running server that has one other subscriber, in the typical mix. Times are in
 * nanoseconds, and each is the median of many joins. The server is timed with a joiner that drops
 * its bytes: a real one in the same process would take the cache between the ticks.
 *
 * @param usualTick the server's {@code tick()} before the join
 * @param slowestTick its slowest during the join, which is what the other subscriber waits for
 * @param sending all that the join adds to the server's ticks
 * @param receiving the client's ticks, until it has every actor
 * @param bytes what the client has received by then
 */
public record LateJoin(
    double usualTick,
    double slowestTick,
    double sending,
    double receiving,
    double bytes,
    double kryoSending,
    double kryoReceiving,
    double kryoBytes,
    double forySending,
    double foryReceiving,
    double foryBytes) {
  static final int ACTORS = 100_000;

  /** Enough for a server to give up the buffers of the last join, so that each pays for its own. */
  private static final int TICKS_BETWEEN = 130;

  private static final int MAX_JOIN_TICKS = 1_000;

  static LateJoin measure(int joins) throws IOException, InterruptedException {
    List<String> jvm = List.of("-Xms2g", "-Xmx2g", "-XX:+UseG1GC", "-XX:+AlwaysPreTouch");
    double[] n = Program.measure(LateJoin.class, jvm, joins);
    return new LateJoin(n[0], n[1], n[2], n[3], n[4], n[5], n[6], n[7], n[8], n[9], n[10]);
  }

  /** Prints the medians of so many joins, after half as many to warm up. */
  public static void main(String[] args) {
    int count = Integer.parseInt(args[0]);
    List<LateJoin> joins = run(ACTORS, count + count / 2).subList(count / 2, count + count / 2);
    List<ToDoubleFunction<LateJoin>> figures =
        List.of(
            LateJoin::usualTick,
            LateJoin::slowestTick,
            LateJoin::sending,
            LateJoin::receiving,
            LateJoin::bytes,
            LateJoin::kryoSending,
            LateJoin::kryoReceiving,
            LateJoin::kryoBytes,
            LateJoin::forySending,
            LateJoin::foryReceiving,
            LateJoin::foryBytes);
    figures.forEach(
        figure -> System.out.print(median(joins.stream().mapToDouble(figure).toArray()) + " "));
    System.out.println();
  }

  static List<LateJoin> run(int actors, int count) {
    Workload workload = new Workload(actors, Mix.TYPICAL);
    Sink sink = new Sink(GameSchema.get());
    List<LateJoin> joins = new ArrayList<>();
    try (World server = new World(GameSchema.get(), sink.serverOptions())) {
      workload.characters().forEach(server::spawn);
      server.listen(Sink.URI_TEXT);
      sink.addPeer();
      String address = server.listen("mem://late-join");
      for (int i = 0; i < count; i++) {
        joins.add(join(workload, server, address, sink));
      }
    }
    return joins;
  }

  private static LateJoin join(Workload workload, World server, String address, Sink sink) {
    Arrival real = receive(workload, server, address);
    double usual = median(ticks(workload, server, TICKS_BETWEEN));
    sink.addPeer();
    double[] during = ticks(workload, server, real.ticks);
    server.connections().get(1).close("measured");

    Snapshot kryo = snapshot(ContenderKind.KRYO, workload);
    Snapshot fory = snapshot(ContenderKind.FORY, workload);
    return new LateJoin(
        usual,
        Arrays.stream(during).max().orElseThrow(),
        Arrays.stream(during).sum() - usual * during.length,
        real.nanos,
        (double) real.bytes,
        kryo.sending,
        kryo.receiving,
        (double) kryo.bytes,
        fory.sending,
        fory.receiving,
        (double) fory.bytes);
  }

  private record Snapshot(double sending, double receiving, long bytes) {}

  private static Snapshot snapshot(ContenderKind serializer, Workload workload) {
    Contender both = serializer.create(Side.RECEIVE, workload.characters());
    // A game that sends snapshots has its buffer at full size already.
    both.prepare();
    workload.advance();
    return new Snapshot(time(both::prepare), time(both::frame), both.frame());
  }

  private record Arrival(int ticks, double nanos, long bytes) {}

  private static Arrival receive(Workload workload, World server, String address) {
    try (World client = new World(GameSchema.get())) {
      Connection connection = client.connect(address);
      int crowd = workload.characters().size();
      double nanos = 0;
      int ticks = 0;
      for (; client.all(Character.class).size() < crowd; ticks++) {
        if (ticks == MAX_JOIN_TICKS) {
          throw new IllegalStateException("the world never arrived: " + connection.closeReason());
        }
        tick(workload, server);
        nanos += time(client::tick);
      }
      return new Arrival(ticks, nanos, connection.bytesReceived());
    }
  }

  private static double[] ticks(Workload workload, World server, int count) {
    double[] nanos = new double[count];
    Arrays.setAll(nanos, i -> tick(workload, server));
    return nanos;
  }

  private static double tick(Workload workload, World server) {
    workload.advance();
    return time(server::tick);
  }

  private static double time(Runnable work) {
    long start = System.nanoTime();
    work.run();
    return (double) (System.nanoTime() - start);
  }

  private static double median(double[] values) {
    return new ListStatistics(values).getPercentile(50);
  }
}
