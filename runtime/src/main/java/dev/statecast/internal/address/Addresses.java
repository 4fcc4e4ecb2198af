package dev.statecast.internal.address;

import java.net.IDN;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads {@code scheme://host:port/path?options#name}. No message here shows an option's value. */
public final class Addresses {
  /** The option that is a secret. */
  public static final String PASSWORD = "password";

  /** What a URI cannot hold, and a percent sign or a hash that cannot have a URI's meaning. */
  private static final Pattern LITERAL =
      Pattern.compile("[\\p{Z}\\p{Cc}\"<>\\\\^`{|}]|%(?!\\p{XDigit}{2})|#(?![\\w.-]*$)");

  /** {@link URI#getHost} knows only the names of RFC 2396, and a container's has an underscore. */
  private static final Pattern AUTHORITY =
      Pattern.compile("(?:.*@)?(\\[.+]|[\\p{L}\\p{M}\\p{N}_.-]+):([0-9]{1,9})");

  private static final Pattern NEXT_OPTION = Pattern.compile("&(?=[\\w-]+=)");

  /** An IPv6 host keeps its brackets. */
  public record HostAndPort(String host, int port) {}

  private Addresses() {}

  /** Takes options as they are typed, such as a path with spaces and backslashes. */
  public static URI parse(String address) {
    String text = address.trim();
    int query = text.indexOf('?');
    String head = query < 0 ? text : text.substring(0, query);
    if (!head.contains("://")) {
      throw new IllegalArgumentException(
          "\""
              + withoutOptions(text)
              + "\" needs a scheme, as in tcp://127.0.0.1:7777 or mem://lobby");
    }
    try {
      return new URI(head + escape(text.substring(head.length())));
    } catch (URISyntaxException e) {
      // Not the cause, whose message holds the options.
      throw new IllegalArgumentException(
          "\"" + withoutOptions(text) + "\" is not an address: " + e.getReason());
    }
  }

  /** What a message may show of an address. */
  public static String withoutOptions(Object address) {
    return address.toString().replaceFirst("(?s)(\\?|&" + PASSWORD + "=).*", "");
  }

  /** Null unless the address has both. A name comes in the ASCII form that DNS uses. */
  public static @Nullable HostAndPort hostAndPort(URI uri) {
    Matcher parts = AUTHORITY.matcher(String.valueOf(uri.getRawAuthority()));
    return parts.matches()
        ? new HostAndPort(IDN.toASCII(parts.group(1)), Integer.parseInt(parts.group(2)))
        : null;
  }

  /**
   * The decoded values of a query, by name.
   *
   * @throws IllegalArgumentException if an option is unknown, empty or repeated
   */
  public static Map<String, String> options(URI uri, @Nullable String query, List<String> known) {
    Map<String, String> options = new HashMap<>();
    if (query == null || query.isEmpty()) {
      return options;
    }
    for (String option : NEXT_OPTION.split(query, -1)) {
      String[] parts = option.split("=", 2);
      String name = parts[0];
      if (!known.contains(name)) {
        // What follows a password may be the rest of it.
        String which =
            options.containsKey(PASSWORD)
                ? "an unknown option after the password, in which & is written %26"
                : "the option \"" + name + "\"";
        throw new IllegalArgumentException(
            withoutOptions(uri) + " has " + which + "; the options here are " + known);
      } else if (parts.length == 1
          || parts[1].isEmpty()
          || options.put(name, URI.create("?" + parts[1]).getQuery()) != null) {
        throw new IllegalArgumentException(
            withoutOptions(uri) + " needs exactly one value for " + name);
      }
    }
    return options;
  }

  private static String escape(String options) {
    StringBuilder escaped = new StringBuilder();
    Matcher literal = LITERAL.matcher(options);
    int from = 0;
    for (; literal.find(); from = literal.end()) {
      escaped.append(options, from, literal.start());
      for (byte each : literal.group().getBytes(StandardCharsets.UTF_8)) {
        escaped.append(String.format("%%%02X", each));
      }
    }
    return escaped.append(options, from, options.length()).toString();
  }
}
