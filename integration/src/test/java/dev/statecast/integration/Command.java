package dev.statecast.integration;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A child process on the tests' JDK. Closing it ends it. */
final class Command implements AutoCloseable {
  private static final int TIMEOUT_SECONDS = 240;
  private static final List<String> QUICK_START =
      List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");

  private final Path log;
  private final Process process;

  Command(Path folder, List<String> words) throws IOException {
    log = Files.createTempFile("statecast", ".log");
    ProcessBuilder builder =
        new ProcessBuilder(words)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    builder.environment().put("MAVEN_OPTS", quickStart());
    builder.environment().put("GRADLE_OPTS", quickStart());
    // The outer build's launcher sets it, and an inner one would take that project's options.
    builder.environment().remove("MAVEN_PROJECTBASEDIR");
    process = builder.start();
  }

  static String quickStart() {
    return String.join(" ", QUICK_START);
  }

  static List<String> java(List<String> arguments) {
    List<String> words = new ArrayList<>();
    words.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    words.addAll(QUICK_START);
    words.addAll(arguments);
    return words;
  }

  static Outcome run(Path folder, List<String> words) throws IOException {
    try (Command command = new Command(folder, words)) {
      return command.finish();
    }
  }

  /** Waits until the process has printed a whole line that starts with the prefix. */
  String awaitLine(String prefix) throws IOException, InterruptedException {
    Pattern wanted = Pattern.compile("^(" + Pattern.quote(prefix) + ".*)\\R", Pattern.MULTILINE);
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(TIMEOUT_SECONDS);
    do {
      Matcher line = wanted.matcher(printed());
      if (line.find()) {
        return line.group(1);
      }
    } while (!process.waitFor(20, TimeUnit.MILLISECONDS) && System.nanoTime() - deadline < 0);
    throw new AssertionError("no line starts with " + prefix + " in:\n" + printed());
  }

  private String printed() throws IOException {
    return new String(Files.readAllBytes(log), UTF_8);
  }

  Outcome finish() throws IOException {
    process.onExit().completeOnTimeout(process, TIMEOUT_SECONDS, TimeUnit.SECONDS).join();
    String text = printed();
    return process.isAlive()
        ? new Outcome(false, text + "\nstill running after " + TIMEOUT_SECONDS + " seconds")
        : new Outcome(process.exitValue() == 0, text);
  }

  @Override
  public void close() throws IOException {
    process.destroyForcibly().onExit().join();
    Files.delete(log);
  }
}
