package dev.statecast.processor.code;

import com.palantir.javapoet.ClassName;
import java.util.function.Function;

/** Prints a block within the width of a page. */
final class Layout {
  private static final int WIDTH = 100;
  private static final int INDENT = 2;
  private static final int CONTINUATION = 4;

  private final Function<ClassName, String> spelling;
  private final PrivateClasses hidden;
  private final StringBuilder out = new StringBuilder();
  private final StringBuilder scratch = new StringBuilder();

  Layout(Function<ClassName, String> spelling, PrivateClasses hidden) {
    this.spelling = spelling;
    this.hidden = hidden;
  }

  String print(Block block) {
    int lastDepth = 0;
    boolean wantsGap = false;
    for (Block.Line line : block.lines()) {
      String text = spell(line.code());
      if (line.kind() == Block.Kind.GAP) {
        wantsGap = true;
        continue;
      } else if (wantsGap && line.depth() <= lastDepth && !text.startsWith("}")) {
        out.append('\n');
      }
      wantsGap = false;
      lastDepth = line.depth();
      int indent = INDENT * line.depth();
      switch (line.kind()) {
        case TEXT -> put(text.isEmpty() ? 0 : indent + CONTINUATION, text);
        case JAVADOC -> putJavadoc(indent, text);
        case SHORT_METHOD -> putShortMethod(indent, text, line);
        default -> putCode(indent, text);
      }
    }
    return out.toString();
  }

  private String spell(Code code) {
    scratch.setLength(0);
    code.print(scratch, spelling, hidden);
    return scratch.toString();
  }

  private void put(int indent, String text) {
    out.append(" ".repeat(indent)).append(text).append('\n');
  }

  private void putShortMethod(int indent, String header, Block.Line method) {
    StringBuilder whole = new StringBuilder(header).append(" {");
    for (Code statement : method.statements()) {
      whole.append(' ').append(spell(statement)).append(';');
    }
    whole.append(method.statements().isEmpty() ? "}" : " }");
    if (indent + whole.length() <= WIDTH) {
      put(indent, whole.toString());
      return;
    }
    putCode(indent, header + " {");
    method.statements().forEach(statement -> putCode(indent + INDENT, spell(statement) + ";"));
    put(indent, "}");
  }

  private void putJavadoc(int indent, String text) {
    if (indent + "/**  */".length() + text.length() <= WIDTH) {
      put(indent, "/** " + text + " */");
      return;
    }
    put(indent, "/**");
    String line = " *";
    for (String word : text.split(" ", -1)) {
      if (indent + line.length() + word.length() >= WIDTH && !line.equals(" *")) {
        put(indent, line);
        line = " *";
      }
      line += " " + word;
    }
    put(indent, line);
    put(indent, " */");
  }

  private void putCode(int indent, String text) {
    int margin = indent;
    int start = 0;
    while (margin + text.length() - start > WIDTH) {
      int end = breakIn(text, start, start + WIDTH - margin);
      if (end < 0) {
        break;
      }
      put(margin, text.substring(start, end));
      start = end + 1;
      margin = indent + CONTINUATION;
    }
    put(margin, text.substring(start));
  }

  /**
   * The space to break at: after a comma, an arrow or an operator, outside strings. It is the last
   * of the least nested that fit, or else the first that does not, or else -1.
   */
  private static int breakIn(String text, int start, int limit) {
    int best = -1;
    int bestNesting = Integer.MAX_VALUE;
    int nesting = 0;
    boolean inString = false;
    for (int at = start; at < text.length() && (at <= limit || best < 0); at++) {
      char c = text.charAt(at);
      if (inString) {
        inString = c != '"';
        at += c == '\\' ? 1 : 0;
      } else if (c == '"') {
        inString = true;
      } else if (c == '(' || c == '<') {
        nesting++;
      } else if (c == ')' || (c == '>' && text.charAt(at - 1) != '-')) {
        nesting--;
      } else if (text.startsWith("//", at)) {
        break;
      } else if (c == ' ' && nesting <= bestNesting && mayBreakAfter(text, at)) {
        best = at;
        bestNesting = nesting;
      }
    }
    return best;
  }

  private static boolean mayBreakAfter(String text, int space) {
    return !text.startsWith("{", space + 1)
        && (text.startsWith(",", space - 1)
            || text.startsWith(" =", space - 2)
            || text.startsWith("->", space - 2)
            || text.startsWith("||", space + 1)
            || text.startsWith("? 0", space + 1));
  }
}
