package dev.statecast.benchmarks.goals;

import static dev.statecast.benchmarks.goals.Markdown.number;

import dev.statecast.benchmarks.colyseus.Decoders;
import dev.statecast.benchmarks.contenders.ContenderKind;
import dev.statecast.benchmarks.games.GamesRun;
import java.util.List;

/**
 * All that one run measured.
 *
 * @param setting the machine and the versions, and why a contender was skipped
 */
record Results(
    String setting,
    List<Row> rows,
    GamesRun games,
    Decoders decoders,
    LateJoin join,
    List<Footprint> footprints) {
  private static final double NANOS_PER_MILLI = 1e6;

  Row row(Case of, ContenderKind contender) {
    return Row.find(rows, of, contender);
  }

  String toMarkdown() {
    return String.join(
        "\n",
        setting + "\n",
        Table.format(rows),
        games.toMarkdown(),
        decoders.toMarkdown(),
        joinTable(),
        memoryTable(),
        goalTable());
  }

  private String joinTable() {
    Markdown table =
        new Markdown(
            1,
            "a late joiner, " + number(LateJoin.ACTORS, 0) + " actors",
            "Statecast",
            "Kryo",
            "Fory");
    table.add(
        "sending it the world, ms",
        millis(join.sending()),
        millis(join.kryoSending()),
        millis(join.forySending()));
    table.add(
        "receiving it, ms",
        millis(join.receiving()),
        millis(join.kryoReceiving()),
        millis(join.foryReceiving()));
    table.add(
        "bytes", number(join.bytes(), 0), number(join.kryoBytes(), 0), number(join.foryBytes(), 0));
    table.add("the server's usual tick, ms", millis(join.usualTick()), "-", "-");
    table.add("its slowest tick meanwhile, ms", millis(join.slowestTick()), "-", "-");
    return table.toString();
  }

  private String memoryTable() {
    Markdown table = new Markdown(1, "a sender's memory", "actors", "bytes/actor");
    for (Footprint kept : footprints) {
      table.add(kept.contender().label, number(kept.actors(), 0), number(kept.bytesPerActor(), 0));
    }
    return table.toString();
  }

  private String goalTable() {
    Markdown table = new Markdown(1, "what", "measured", "goal", "result");
    for (Goal goal : Goals.of(this)) {
      table.add(goal.what(), number(goal.figure(), 2), goal.bound(), goal.verdict());
    }
    return table.toString();
  }

  private static String millis(double nanos) {
    return number(nanos / NANOS_PER_MILLI, 1);
  }
}
