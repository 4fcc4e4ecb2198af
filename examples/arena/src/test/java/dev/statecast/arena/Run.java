package dev.statecast.arena;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.stream.Stream;
import picocli.CommandLine;

/** What a command line has given. */
record Run(int status, String output) {
  /** The paths come last, and may have spaces. */
  static Run of(String words, Object... paths) {
    StringWriter output = new StringWriter();
    PrintWriter writer = new PrintWriter(output);
    String[] args =
        Stream.concat(Stream.of(words.split(" ", -1)), Stream.of(paths).map(Object::toString))
            .toArray(String[]::new);
    int status = new CommandLine(new Main()).setOut(writer).setErr(writer).execute(args);
    return new Run(status, output.toString());
  }
}
