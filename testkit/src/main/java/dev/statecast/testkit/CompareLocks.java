package dev.statecast.testkit;

import dev.statecast.processor.lock.LockChange;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command that compares a released lock file with today's. See its {@code --help}. */
public final class CompareLocks {
  private static final int BREAKS = 1;

  private CompareLocks() {}

  /** Exits with 0 if nothing breaks, 1 if something does, and 2 if it cannot tell. */
  public static void main(String[] args) {
    int status =
        run(
            new PrintWriter(System.out, true, StandardCharsets.UTF_8),
            new PrintWriter(System.err, true, StandardCharsets.UTF_8),
            args);
    // A build tool that runs this in its own JVM goes on after a success.
    if (status != 0) {
      System.exit(status);
    }
  }

  static int run(PrintWriter out, PrintWriter err, String... args) {
    return new CommandLine(new Run(out))
        .setOut(out)
        .setErr(err)
        .setExpandAtFiles(false)
        .setExecutionExceptionHandler(
            (failure, command, parsed) -> {
              err.println(
                  failure instanceof IllegalArgumentException ? failure.getMessage() : failure);
              return CommandLine.ExitCode.USAGE;
            })
        .execute(args);
  }

  @Command(
      name = "CompareLocks",
      description = "Prints each change between two Statecast lock files as safe or breaking.",
      exitCodeListHeading = "Exit status:%n",
      exitCodeList = {
        "0:Every change is safe or accepted.",
        "1:A change is breaking.",
        "2:The arguments are wrong, or a file cannot be read."
      })
  private static final class Run implements Callable<Integer> {
    @Parameters(index = "0", paramLabel = "RELEASED", description = "The earlier lock file.")
    Path released = Path.of("");

    @Parameters(index = "1", paramLabel = "CURRENT", description = "Today's lock file.")
    Path current = Path.of("");

    @Option(names = "--markdown", description = "Print a table for a pull request.")
    boolean markdown;

    @Option(
        names = "--accept",
        split = ",",
        paramLabel = "NAME",
        description = "Do not fail for the breaking changes of NAME, such as Hero.gold.")
    List<String> accepted = new ArrayList<>();

    @Option(
        names = {"-h", "--help"},
        usageHelp = true,
        description = "Print this help.")
    @SuppressWarnings("unused") // picocli acts on it.
    boolean help;

    private final PrintWriter out;

    Run(PrintWriter out) {
      this.out = out;
    }

    @Override
    public Integer call() {
      List<LockChange> changes = SchemaChanges.between(released, current).all;
      long breaking = changes.stream().filter(LockChange::isBreaking).count();
      String summary =
          changes.isEmpty()
              ? "The schema has not changed."
              : "Schema changes: "
                  + breaking
                  + " breaking, "
                  + (changes.size() - breaking)
                  + " safe.";
      if (markdown) {
        printTable(summary, changes);
      } else {
        changes.forEach(change -> out.println(verdict(change) + ": " + change));
        out.println(summary);
      }
      return changes.stream().anyMatch(this::fails) ? BREAKS : CommandLine.ExitCode.OK;
    }

    private void printTable(String summary, List<LockChange> changes) {
      out.println(summary);
      if (!changes.isEmpty()) {
        out.printf("%n| verdict | subject | change |%n|---|---|---|%n");
      }
      for (LockChange change : changes) {
        out.printf(
            fails(change) ? "| **%s** | %s | %s |%n" : "| %s | %s | %s |%n",
            verdict(change),
            escape(change.subject()),
            escape(change.what()));
      }
    }

    private boolean fails(LockChange change) {
      return change.isBreaking() && !accepted.contains(change.subject());
    }

    private String verdict(LockChange change) {
      return fails(change) ? "breaking" : change.isBreaking() ? "breaking, accepted" : "safe";
    }

    /** Or {@code list<int>} would be taken for HTML, and {@code Hero$move} for mathematics. */
    private static String escape(String text) {
      return text.replaceAll("[\\\\`*_~<>\\[\\]|$&]", "\\\\$0");
    }
  }
}
