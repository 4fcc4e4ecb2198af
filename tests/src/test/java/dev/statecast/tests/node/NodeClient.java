package dev.statecast.tests.node;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * A TypeScript world in a Node process, which runs a test's scripts. They can name the schema's
 * exports, and the tools in typescript/test/interop/client.ts.
 */
public class NodeClient implements AutoCloseable {
  /** Where the build has written the schema that this module's tests share. */
  static final Path SHARED_SCHEMA = Path.of("target/typescript");

  private final NodeProcess process;

  NodeClient(Path generated, String mode, Map<String, String> environment) {
    NodePackage node = NodePackage.require();
    process =
        node.start("client.js", environment, node.compile(generated).toUri().toString(), mode);
  }

  /** One of the shared schema, with real WebSockets and the real clock. */
  static NodeClient overSockets(Map<String, String> environment) {
    return new NodeClient(SHARED_SCHEMA, "sockets", environment);
  }

  /** Runs statements. A name that they assign without declaring it stays for later scripts. */
  public final void run(String statements) {
    process.ask(statements);
  }

  /** The value of an expression, as Node would print it. */
  public final String eval(String expression) {
    return process.ask("return " + expression);
  }

  /** What scripts have given to {@code note} and {@code outcome} since this was last asked. */
  public final List<String> notes() {
    return eval("notes.splice(0).join('\\n')").lines().toList();
  }

  @Override
  public void close() {
    process.close();
  }
}
