package dev.statecast.internal.schema;

import dev.statecast.internal.schema.Change.Effect;
import java.util.ArrayDeque;
import java.util.Map;
import java.util.Queue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Decides whether two peers with different schemas may talk. Both come to the same answer. */
public record PeerCompatibility(Side server, Side client) {
  /** One end of a connection, and whether a lock file gave its numbers. */
  public record Side(Description description, boolean locked) {}

  /** For the name of each of our declarations, the peer's version of it. */
  public static Map<String, Declaration> counterparts(Description ours, Description theirs) {
    return Comparison.run(ours, theirs, change -> {});
  }

  /**
   * Why they may not talk, with the first difference; or null if they may.
   *
   * @throws DescriptionException if either description does not hold together
   */
  public @Nullable String refusal() {
    // Neither knows which is the newer, and some changes show from the older one's side alone.
    Change there = firstMisreading(server, client);
    Change back = firstMisreading(client, server);
    if (!server.locked() && !client.locked()) {
      String difference = firstDifferentLine();
      return difference == null
          ? null
          : "the schemas differ: " + difference + "; only a lock file lets different builds talk";
    } else if (there != null) {
      return "the schemas differ: from the server's to the client's, " + there;
    }
    return back == null ? null : "the schemas differ: from the client's to the server's, " + back;
  }

  /** Without reserved numbers every removal looks breaking, so only a misreading counts. */
  private static @Nullable Change firstMisreading(Side from, Side to) {
    Queue<Change> first = new ArrayDeque<>();
    Consumer<Change> keepFirst =
        change -> {
          if (first.isEmpty() && change.effect() == Effect.INCOMPATIBLE) {
            first.add(change);
          }
        };
    Comparison.run(from.description(), to.description(), keepFirst);
    return first.peek();
  }

  private @Nullable String firstDifferentLine() {
    String[] ofServer = server.description().toString().split("\n+", -1);
    String[] ofClient = client.description().toString().split("\n+", -1);
    for (int i = 0; i < Math.min(ofServer.length, ofClient.length); i++) {
      // Each text ends with a line end, and so with an empty line.
      String first = ofServer[i].isEmpty() ? "nothing more" : '"' + ofServer[i] + '"';
      String second = ofClient[i].isEmpty() ? "nothing more" : '"' + ofClient[i] + '"';
      if (!first.equals(second)) {
        return "the server has " + first + " where the client has " + second;
      }
    }
    return null;
  }
}
