package dev.statecast.inspector;

import static java.net.HttpURLConnection.HTTP_BAD_REQUEST;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a page wants to see. A number of 0 or an empty text means none.
 *
 * @param after the number of the last {@link Second} that the page has
 * @param connection a key, which narrows the actors and channels to what it is sent
 * @param channel a key, which narrows the actors and connections to its own
 * @param actor the NetId whose values are wanted, or else whose observers or channels
 * @param parent the NetId whose children are wanted
 * @param page tells the page from others that are open
 */
record Query(
    String view,
    long after,
    String search,
    Sort sort,
    int connection,
    String channel,
    int actor,
    int parent,
    int page,
    Pause pause) {

  private static final Pattern CHANNEL_KEY = Pattern.compile("([0-9]{1,9}) ");

  enum Pause {
    NONE,
    /** The page wants the world as it is now to be kept. */
    START,
    /** It asks about the world that was kept. */
    KEEP
  }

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
        Sort.parse(parts.getOrDefault("sort", "")),
        number(parts, "connection"),
        parts.getOrDefault("channel", ""),
        number(parts, "actor"),
        number(parts, "parent"),
        number(parts, "page"),
        switch (parts.getOrDefault("pause", "")) {
          case "start" -> Pause.START;
          case "keep" -> Pause.KEEP;
          default -> Pause.NONE;
        });
  }

  /** The index with which the channel's key starts, or 0. */
  int channelIndex() {
    Matcher key = CHANNEL_KEY.matcher(channel);
    return key.lookingAt() ? Integer.parseInt(key.group(1)) : 0;
  }

  private static int number(Map<String, String> parts, String name) throws Refusal {
    try {
      return Integer.parseUnsignedInt(parts.getOrDefault(name, "0"));
    } catch (NumberFormatException e) {
      throw new Refusal(HTTP_BAD_REQUEST, "\"" + name + "\" is not a whole number of 32 bits.");
    }
  }
}
