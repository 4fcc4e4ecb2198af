package dev.statecast.integration;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import org.eclipse.jdt.core.compiler.batch.BatchCompiler;

/** A compiler, given its command line. */
enum JavaCompiler {
  /** The javac of the JDK that runs the tests. */
  JAVAC {
    @Override
    Outcome run(Path folder, List<String> arguments) {
      StringWriter log = new StringWriter();
      PrintWriter out = new PrintWriter(log, true);
      int status =
          ToolProvider.findFirst("javac")
              .orElseThrow()
              .run(out, out, arguments.toArray(String[]::new));
      return new Outcome(status == 0, log.toString());
    }
  },

  /** The same in a JVM of its own, for Lombok, which alters the compiler. */
  FORKED_JAVAC {
    @Override
    Outcome run(Path folder, List<String> arguments) throws IOException {
      List<String> words = new ArrayList<>(List.of("-m", "jdk.compiler/com.sun.tools.javac.Main"));
      words.addAll(arguments);
      words.addAll(0, List.of("--add-modules", "ALL-DEFAULT"));
      return Command.run(folder, Command.java(words));
    }
  },

  /** Eclipse's compiler. */
  ECJ {
    @Override
    Outcome run(Path folder, List<String> arguments) {
      StringWriter log = new StringWriter();
      PrintWriter out = new PrintWriter(log, true);
      boolean succeeded = BatchCompiler.compile(arguments.toArray(String[]::new), out, out, null);
      return new Outcome(succeeded, log.toString());
    }
  };

  abstract Outcome run(Path folder, List<String> arguments) throws IOException;
}
