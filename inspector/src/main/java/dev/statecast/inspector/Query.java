package dev.statecast.inspector;

import static java.net.HttpURLConnection.HTTP_BAD_REQUEST;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a page wants to see. An id of 0 means none.
 *
 * @param after the number of the last {@link Second} that the page has
 * @param connection narrows the actors and channels to what it is sent
 * @param channel narrows the actors and connections to its own
 * @param actor the NetId whose values are wanted
 */
record Query(String view, long after, String search, int connection, int channel, int actor) {
  static Query parse(@Nullable String raw) throws Refusal {
    Map<String, String> parts = new HashMap<>();
    for (String pair : raw == null ? new String[0] : raw.split("&", -1)) {
      String[] halves = pair.split("=", 2);
      // The server has refused a malformed escape already.
      parts.put(halves[0], halves.length < 2 ? "" : URLDecoder.decode(halves[1], UTF_8));
    }
    return new Query(
        parts.getOrDefault("view", "cost"),
        Integer.toUnsignedLong(number(parts, "after")),
        parts.getOrDefault("search", "").strip(),
        number(parts, "connection"),
        number(parts, "channel"),
        number(parts, "actor"));
  }

  private static int number(Map<String, String> parts, String name) throws Refusal {
    try {
      return Integer.parseUnsignedInt(parts.getOrDefault(name, "0"));
    } catch (NumberFormatException e) {
      throw new Refusal(HTTP_BAD_REQUEST, "\"" + name + "\" is not a whole number of 32 bits.");
    }
  }
}
