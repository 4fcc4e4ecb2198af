package dev.statecast.sample.window;

import dev.statecast.sample.actors.Audience;
import dev.statecast.sample.client.Journal;
import java.awt.Color;
import java.awt.Rectangle;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The newest lines of the journal, above the box to type in. */
final class ChatPanel {
  static final int WIDTH = 420;
  private static final int ROWS = 6;
  private static final int ROW = 16;
  private static final int INPUT = 22;
  private static final int HEIGHT = ROWS * ROW + INPUT + 20;

  private ChatPanel() {}

  static Rectangle inputBounds(int screenHeight) {
    return new Rectangle(Hud.MARGIN + 8, screenHeight - Hud.MARGIN - INPUT - 7, WIDTH - 16, INPUT);
  }

  static void draw(Pen screen, Journal journal, int screenHeight) {
    Pen pen = screen.at(Hud.MARGIN, screenHeight - Hud.MARGIN - HEIGHT);
    pen.panel(WIDTH, HEIGHT);
    List<Journal.Line> rows = new ArrayList<>();
    last(journal.lines()).forEach(line -> wrap(pen, line, rows));
    int y = 19;
    for (Journal.Line row : last(rows)) {
      pen.text(row.text(), 12, y, Pen.BODY, colourOf(row.audience()));
      y += ROW;
    }
  }

  private static List<Journal.Line> last(List<Journal.Line> lines) {
    return lines.subList(Math.max(0, lines.size() - ROWS), lines.size());
  }

  /** Later rows are indented, so that nobody can make one look like another player's line. */
  private static void wrap(Pen pen, Journal.Line line, List<Journal.Line> rows) {
    String row = "";
    for (String word : line.text().split("(?<= )|(?<=\\G\\S{24})", -1)) {
      if (pen.width(row + word, Pen.BODY) > WIDTH - 20) {
        rows.add(new Journal.Line(line.audience(), row));
        row = "    ";
      }
      row += word;
    }
    rows.add(new Journal.Line(line.audience(), row));
  }

  private static Color colourOf(@Nullable Audience audience) {
    if (audience == null) {
      return Pen.GOLD;
    }
    return switch (audience) {
      case ZONE -> Pen.PARCHMENT;
      case PARTY -> Pen.SKY;
      case GUILD -> Pen.LEAF;
      case WHISPER -> new Color(0xe59bf0);
    };
  }
}
