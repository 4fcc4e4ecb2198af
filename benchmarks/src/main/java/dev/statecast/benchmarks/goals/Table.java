package dev.statecast.benchmarks.goals;

import static dev.statecast.benchmarks.goals.Markdown.number;
import static java.util.Comparator.comparing;

import dev.statecast.benchmarks.contenders.ContenderKind;
import java.util.List;

/** Lays out the frames of one run. */
public final class Table {
  private Table() {}

  public static String format(List<Row> rows) {
    Markdown table =
        new Markdown(
            2,
            "case",
            "contender",
            "ns/actor",
            "deviation",
            "speed vs builders",
            "bytes/frame",
            "garbage/frame");
    for (Row row : sorted(rows)) {
      table.add(
          row.scenario().label(),
          row.contender().label,
          number(row.nanosPerActor(), 1),
          number(row.deviation() / row.scenario().actors(), 1),
          number(Row.find(rows, row.scenario(), ContenderKind.BUILDERS).nanos() / row.nanos(), 2),
          number(row.bytes(), 0),
          number(row.garbage(), 0));
    }
    return table.toString();
  }

  static List<Row> sorted(List<Row> rows) {
    return rows.stream()
        .sorted(comparing(Row::scenario, Case.ORDER).thenComparing(Row::contender))
        .toList();
  }
}
