package dev.statecast.tests.node;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.statecast.testkit.internal.Links;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;

/** One of the scripts in typescript/test/interop, which answers each line with a line. */
final class NodeProcess implements AutoCloseable {
  private final Path errors;
  private final Process process;
  private final Writer requests;
  private final BufferedReader replies;

  NodeProcess(Path script, Map<String, String> environment, String... arguments) {
    List<String> command = new ArrayList<>(List.of("node", script.toString()));
    command.addAll(List.of(arguments));
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().putAll(environment);
    try {
      errors = Files.createTempFile(script.getParent(), "errors", ".txt");
      process = builder.redirectError(errors.toFile()).start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    requests = process.outputWriter(UTF_8);
    replies = process.inputReader(UTF_8);
  }

  /** Fails with what the script threw, or with its last words if it has ended. */
  String ask(String request) {
    try {
      if (process.isAlive()) {
        requests.write(Base64.getEncoder().encodeToString(request.getBytes(UTF_8)) + "\n");
        requests.flush();
      }
      Links.awaitTrue("Node's answer", () -> hasReply() || !process.isAlive());
      String line = replies.readLine();
      if (line == null) {
        throw new AssertionError("Node has ended: " + Files.readString(errors));
      }
      String reply = new String(Base64.getDecoder().decode(line), UTF_8);
      if (reply.startsWith("-")) {
        throw new AssertionError("in Node: " + reply.substring(1));
      }
      return reply.substring(1);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }

  private boolean hasReply() {
    try {
      return replies.ready();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
