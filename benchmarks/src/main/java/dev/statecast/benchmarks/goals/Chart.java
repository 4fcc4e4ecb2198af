package dev.statecast.benchmarks.goals;

import dev.statecast.benchmarks.contenders.ContenderKind;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;

/** Draws a run as SVG: a panel of bars for each case, each on its own scale from zero. */
final class Chart {
  private static final int COLUMNS = 2;
  private static final int PANEL_WIDTH = 440;
  private static final int PANEL_HEIGHT = 210;
  private static final int LABEL_WIDTH = 135;
  private static final int BAR_WIDTH = 225;
  private static final int LINE = 20;
  private static final int MARGIN = 16;

  private record Bar(String label, double value) {}

  private final StringBuilder panels = new StringBuilder();
  private int count;

  private Chart() {}

  static String draw(Results results) {
    Chart chart = new Chart();
    List<Row> rows =
        Table.sorted(results.rows()).stream()
            .filter(row -> row.contender() != ContenderKind.STATECAST_100_PEERS)
            .filter(row -> row.contender() != ContenderKind.STATECAST_INSPECTED)
            .toList();
    for (Case of :
        List.of(
            Case.SEND_TYPICAL,
            Case.SEND_BUSY,
            Case.SEND_MANY,
            Case.SEND_IDLE,
            Case.RECEIVE_TYPICAL,
            Case.RECEIVE_BUSY)) {
      List<Row> exact = rows.stream().filter(row -> !row.contender().rounds()).toList();
      chart.panel(of.label() + ", ns per actor", bars(exact, of, Row::nanosPerActor));
    }
    chart.panel(
        Case.SEND_TYPICAL.label() + ", kB per frame",
        bars(rows, Case.SEND_TYPICAL, row -> row.bytes() / 1e3));
    chart.panel(
        "send a late joiner " + Markdown.number(LateJoin.ACTORS, 0) + " actors, ms",
        List.of(
            new Bar(ContenderKind.KRYO.label, results.join().kryoSending() / 1e6),
            new Bar(ContenderKind.FORY.label, results.join().forySending() / 1e6),
            new Bar(ContenderKind.STATECAST.label, results.join().sending() / 1e6)));
    return chart.svg();
  }

  private static List<Bar> bars(List<Row> rows, Case of, ToDoubleFunction<Row> figure) {
    return rows.stream()
        .filter(row -> row.scenario().equals(of) && figure.applyAsDouble(row) > 0)
        .map(row -> new Bar(row.contender().label, figure.applyAsDouble(row)))
        .toList();
  }

  private void panel(String title, List<Bar> bars) {
    int left = MARGIN + count % COLUMNS * PANEL_WIDTH;
    int y = MARGIN + LINE + count / COLUMNS * PANEL_HEIGHT;
    count++;
    add("<text x='%d' y='%d' font-weight='bold'>%s</text>", left, y, title);
    double longest = bars.stream().mapToDouble(Bar::value).max().orElse(1);
    for (Bar bar : bars) {
      y += LINE;
      int x = left + LABEL_WIDTH;
      double width = Math.max(0, BAR_WIDTH * bar.value / longest);
      String colour = bar.label.startsWith(ContenderKind.STATECAST.label) ? "#0b6bcb" : "#a8b1bb";
      add("<text x='%d' y='%d'>%s</text>", left, y, bar.label);
      add("<rect x='%d' y='%d' width='%.1f' height='14' fill='%s'/>", x, y - 12, width, colour);
      add("<text x='%.1f' y='%d'>%s</text>", x + width + 6, y, Markdown.number(bar.value, 1));
    }
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on the class path.
  private void add(String element, Object... values) {
    panels.append("  ").append(String.format(Locale.ROOT, element, values)).append('\n');
  }

  private String svg() {
    int height = MARGIN + (count + COLUMNS - 1) / COLUMNS * PANEL_HEIGHT;
    return String.format(
        Locale.ROOT,
        """
        <svg xmlns='http://www.w3.org/2000/svg' width='%1$d' height='%2$d' viewBox='0 0 %1$d %2$d'
             font-family='sans-serif' font-size='13' fill='#1f2328' role='img'>
          <title>Time and bytes of each contender. Shorter is better.</title>
          <rect width='100%%' height='100%%' fill='white'/>
        %3$s  <text x='%4$d' y='%5$d' fill='#59636e'>Shorter is better. Each panel has its own scale.</text>
        </svg>
        """,
        MARGIN + COLUMNS * PANEL_WIDTH,
        height,
        panels,
        MARGIN,
        height - MARGIN / 2);
  }
}
