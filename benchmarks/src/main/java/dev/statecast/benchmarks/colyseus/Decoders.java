package dev.statecast.benchmarks.colyseus;

import static dev.statecast.benchmarks.goals.Markdown.number;

import dev.statecast.World;
import dev.statecast.benchmarks.GameSchema;
import dev.statecast.benchmarks.Program;
import dev.statecast.benchmarks.contenders.Sink;
import dev.statecast.benchmarks.goals.Markdown;
import dev.statecast.benchmarks.workload.Mix;
import dev.statecast.benchmarks.workload.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The TypeScript client against Colyseus's decoder, by turns in one Node process. */
public record Decoders(Map<Mix, Times> byMix) {
  public static final Decoders SKIPPED = new Decoders(Map.of());

  private static final Path PACKAGE = Path.of("..", "typescript");
  private static final int ACTORS = 10_000;

  /** The median of so many rounds counts, which leaves out the first ones' warming up. */
  private static final int ROUNDS = 9;

  /** The nanoseconds of one frame. */
  public record Times(double statecast, double colyseus) {}

  /** Needs {@link Colyseus#install} first. */
  public static Decoders measure(Duration round) throws IOException, InterruptedException {
    build();
    Map<Mix, Times> times = new EnumMap<>(Mix.class);
    for (Mix mix : List.of(Mix.TYPICAL, Mix.BUSY)) {
      times.put(mix, measure(ACTORS, mix, round));
    }
    return new Decoders(times);
  }

  /** Builds the package and this module's generated classes. */
  static void build() throws IOException, InterruptedException {
    Colyseus.npm(PACKAGE, "install", "--prefer-offline", "--no-audit", "--no-fund");
    String options = "--ignoreConfig --noCheck --target es2022 --outDir build/benchmark";
    Colyseus.npm(
        PACKAGE,
        ("exec -- tsc " + options + " ../benchmarks/target/typescript/GameSchema.ts").split(" "));
  }

  /** Fails unless both clients end with the same values. */
  static Times measure(int actors, Mix mix, Duration round)
      throws IOException, InterruptedException {
    List<String> command = List.of("node", "decoders.js", "" + ROUNDS, "" + round.toMillis());
    List<double[]> rounds =
        Program.run(Colyseus.SCRIPTS, command, record(actors, mix)).stream()
            .map(Program::numbers)
            .toList();
    return new Times(median(rounds, 0), median(rounds, 1));
  }

  /** How many times as fast the TypeScript client is; NaN if that was not measured. */
  public double speed(Mix mix) {
    Times times = byMix.get(mix);
    return times == null ? Double.NaN : times.colyseus / times.statecast;
  }

  public String toMarkdown() {
    Markdown table =
        new Markdown(
            1,
            "receiving in Node, 10,000 actors",
            "Statecast, ms",
            "Colyseus, ms",
            "times as fast");
    byMix.forEach(
        (mix, times) ->
            table.add(
                mix.name().toLowerCase(Locale.ROOT),
                number(times.statecast / 1e6, 2),
                number(times.colyseus / 1e6, 2),
                number(speed(mix), 2)));
    return table.toString();
  }

  /** The workload, and what a server sends a TypeScript client while it plays the same loop. */
  private static String record(int actors, Mix mix) {
    List<String> messages = new ArrayList<>();
    Sink sink =
        Sink.inProtobuf(
            GameSchema.get(),
            message -> messages.add('"' + Base64.getEncoder().encodeToString(message) + '"'));
    List<String> ticks = new ArrayList<>();
    try (World server = new World(GameSchema.get(), sink.serverOptions())) {
      Workload workload = new Workload(actors, mix);
      workload.characters().forEach(server::spawn);
      server.listen(Sink.URI_TEXT);
      sink.addPeer();
      Runnable tick =
          () -> {
            server.tick();
            ticks.add(messages.toString());
            messages.clear();
          };
      tick.run();
      Recording.play(workload, tick);
    }
    return "{\"workload\":%s,\"joining\":%s,\"ticks\":%s}"
        .formatted(Recording.of(actors, mix), ticks.get(0), ticks.subList(1, ticks.size()));
  }

  private static double median(List<double[]> rounds, int column) {
    return rounds.stream().mapToDouble(each -> each[column]).sorted().toArray()[ROUNDS / 2];
  }
}
