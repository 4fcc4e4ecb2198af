package dev.statecast.internal.schema;

import dev.statecast.internal.schema.Change.Effect;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Decides whether two peers with different schemas may talk. Both come to the same answer. */
public final class PeerCompatibility {
  /** One end of a connection, and whether a lock file gave its numbers. */
  public record Side(Description description, boolean locked) {}

  private final Side server;
  private final Side client;
  private @Nullable String firstMisreading;

  /**
   * @throws DescriptionException if either description does not hold together
   */
  public PeerCompatibility(Side server, Side client) {
    this.server = server;
    this.client = client;
    // Neither knows which is the newer, and some changes show from the older one's side alone.
    findMisreading(server, client, "from the server's to the client's, ");
    findMisreading(client, server, "from the client's to the server's, ");
  }

  /** For the name of each of our declarations, the peer's version of it. */
  public static Map<String, Declaration> counterparts(Description ours, Description theirs) {
    return Comparison.run(ours, theirs, change -> {});
  }

  /** Why they may not talk, with the first difference; or null if they may. */
  public @Nullable String refusal() {
    if (!server.locked() && !client.locked()) {
      String difference = firstDifferentLine();
      return difference == null
          ? null
          : "the schemas differ: " + difference + "; only a lock file lets different builds talk";
    }
    return firstMisreading == null ? null : "the schemas differ: " + firstMisreading;
  }

  /** Without reserved numbers every removal looks breaking, so only a misreading counts. */
  private void findMisreading(Side from, Side to, String direction) {
    Comparison.run(
        from.description(),
        to.description(),
        change -> {
          if (firstMisreading == null && change.effect() == Effect.INCOMPATIBLE) {
            firstMisreading = direction + change;
          }
        });
  }

  private @Nullable String firstDifferentLine() {
    List<String> ofServer = lines(server.description());
    List<String> ofClient = lines(client.description());
    for (int i = 0; i < Math.max(ofServer.size(), ofClient.size()); i++) {
      String first = i < ofServer.size() ? ofServer.get(i) : "nothing more";
      String second = i < ofClient.size() ? ofClient.get(i) : "nothing more";
      if (!first.equals(second)) {
        return "the server has " + first + " where the client has " + second;
      }
    }
    return null;
  }

  private static List<String> lines(Description description) {
    List<String> lines = new ArrayList<>();
    for (String line : description.toString().split("\n", -1)) {
      if (!line.isEmpty()) {
        lines.add('"' + line + '"');
      }
    }
    return lines;
  }
}
