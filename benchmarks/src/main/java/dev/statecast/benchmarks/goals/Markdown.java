package dev.statecast.benchmarks.goals;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A Markdown table that also lines up as plain text. */
public final class Markdown {
  private final int textColumns;
  private final List<List<String>> lines = new ArrayList<>();

  /** The first columns hold text, and the others stand to the right. */
  public Markdown(int textColumns, String... headings) {
    this.textColumns = textColumns;
    add(headings);
  }

  /** A figure, or a dash for NaN: one that was not measured. */
  public static String number(double value, int decimals) {
    return Double.isNaN(value) ? "-" : String.format(Locale.ROOT, "%,." + decimals + "f", value);
  }

  public void add(String... cells) {
    lines.add(List.of(cells));
  }

  @Override
  public String toString() {
    List<String> text = new ArrayList<>(lines.stream().map(line -> "|").toList());
    StringBuilder rule = new StringBuilder("|");
    for (int column = 0; column < lines.get(0).size(); column++) {
      int width = width(column);
      boolean left = column < textColumns;
      rule.append("-".repeat(width + 1)).append(left ? "-|" : ":|");
      for (int i = 0; i < lines.size(); i++) {
        String cell = lines.get(i).get(column);
        String gap = " ".repeat(width - cell.length());
        text.set(i, text.get(i) + " " + (left ? cell + gap : gap + cell) + " |");
      }
    }
    text.add(1, rule.toString());
    return String.join("\n", text) + "\n";
  }

  private int width(int column) {
    return lines.stream().mapToInt(line -> line.get(column).length()).max().orElseThrow();
  }
}
