package dev.statecast.transport.shared;

import dev.statecast.internal.address.Addresses;
import java.net.IDN;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Takes {@code scheme://host:port/path?options} apart. No message shows an option's value. */
public final class AddressParts {
  /** {@link URI#getHost} knows only the names of RFC 2396, and a container's has an underscore. */
  private static final Pattern AUTHORITY =
      Pattern.compile("(?:.*@)?(\\[.+]|[\\p{L}\\p{M}\\p{N}_.-]+):([0-9]{1,9})");

  private static final Pattern NEXT_OPTION = Pattern.compile("&(?=[\\w-]+=)");

  /** An IPv6 host keeps its brackets. */
  public record HostAndPort(String host, int port) {}

  private AddressParts() {}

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
            options.containsKey(Addresses.PASSWORD)
                ? "an unknown option after the password, in which & is written %26"
                : "the option \"" + name + "\"";
        throw new IllegalArgumentException(
            Addresses.withoutOptions(uri) + " has " + which + "; the options here are " + known);
      } else if (parts.length == 1
          || parts[1].isEmpty()
          || options.put(name, URI.create("?" + parts[1]).getQuery()) != null) {
        throw new IllegalArgumentException(
            Addresses.withoutOptions(uri) + " needs exactly one value for " + name);
      }
    }
    return options;
  }
}
