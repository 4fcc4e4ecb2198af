package dev.statecast.processor.code;

import java.util.ArrayList;
import java.util.List;

/** Lines of Java, each with its depth. Formats are those of {@link Code#of}. */
public final class Block {
  /** How a line is laid out. */
  enum Kind {
    /** It is wrapped if it is too long. */
    CODE,
    /** It is part of a text block, and printed as it is. */
    TEXT,
    JAVADOC,
    /** A header and its statements, which share one line if they fit. */
    SHORT_METHOD,
    /** One empty line, unless a block starts or ends here. */
    GAP
  }

  record Line(Kind kind, int depth, Code code, List<Code> statements) {}

  private static final Code NOTHING = Code.of("");

  private final List<Line> lines = new ArrayList<>();
  private int depth;

  public Block line(String format, Object... arguments) {
    return add(Kind.CODE, Code.of(format, arguments));
  }

  /** A line that starts a block, without its brace. */
  public Block open(String format, Object... arguments) {
    line(format + " {", arguments);
    depth++;
    return this;
  }

  public Block close() {
    return close("");
  }

  /** Ends a block, with what follows its brace. */
  public Block close(String format, Object... arguments) {
    depth--;
    return line("}" + format, arguments);
  }

  /** A lambda as an argument. Its statements have no semicolons. */
  public Block lambda(Code start, List<Code> statements, Code end) {
    if (statements.size() <= 1) {
      return line("$L -> $L$L", start, statements.isEmpty() ? "{}" : statements.get(0), end);
    }
    open("$L ->", start);
    statements.forEach(statement -> line("$L;", statement));
    return close("$L", end);
  }

  /** Ends a block and starts the next, as {@code catch} does. */
  public Block next(String format, Object... arguments) {
    depth--;
    return open("} " + format, arguments);
  }

  /** A method that is too plain to deserve several lines. Its statements have no semicolons. */
  public Block shortMethod(Code header, Code... statements) {
    lines.add(new Line(Kind.SHORT_METHOD, depth, header, List.of(statements)));
    return this;
  }

  public Block javadoc(String format, Object... arguments) {
    return add(Kind.JAVADOC, Code.of(format, arguments));
  }

  /** A line of a text block. */
  public Block text(String text) {
    return add(Kind.TEXT, Code.of("$L", text));
  }

  public Block gap() {
    return add(Kind.GAP, NOTHING);
  }

  public Block add(Block inner) {
    for (Line line : inner.lines) {
      lines.add(new Line(line.kind, depth + line.depth, line.code, line.statements));
    }
    return this;
  }

  /** Adds lines that go on with the statement of the last one. */
  public Block continueWith(Block rest) {
    depth += 2;
    add(rest);
    depth -= 2;
    return this;
  }

  private Block add(Kind kind, Code code) {
    lines.add(new Line(kind, depth, code, List.of()));
    return this;
  }

  List<Line> lines() {
    return lines;
  }
}
