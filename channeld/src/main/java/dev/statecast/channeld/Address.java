package dev.statecast.channeld;

import dev.statecast.internal.address.Addresses;
import dev.statecast.transport.shared.AddressParts;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * The checked parts of {@code channeld://host:port?options#name}.
 *
 * @param name empty for any server
 * @param waitMillis how long a dial waits for its server to appear
 */
record Address(String host, int port, boolean webSocket, String name, int waitMillis) {
  static final String SCHEME = "channeld";
  private static final String WEBSOCKET = "websocket";
  private static final String WAIT = "wait";
  private static final List<String> OPTIONS = List.of(WEBSOCKET, WAIT);
  private static final Pattern NAME = Pattern.compile("[\\w.-]{0,64}");

  /** Within a world's default time for a handshake, so that the reason names the gateway. */
  private static final String DEFAULT_WAIT_MILLIS = "8000";

  static Address parse(URI uri) {
    String shown = Addresses.withoutOptions(uri);
    AddressParts.HostAndPort place = AddressParts.hostAndPort(uri);
    if (place == null || place.port() < 1 || place.port() > 65_535) {
      throw new IllegalArgumentException(
          shown + " needs the gateway's host and port, as in channeld://127.0.0.1:12108");
    } else if (uri.getRawPath().length() > 1) {
      throw new IllegalArgumentException(shown + " has a path; a server's name goes after a #");
    }
    String name = uri.getFragment() == null ? "" : uri.getFragment();
    // A hash that no name follows has become part of the last option.
    if (!NAME.matcher(name).matches() || String.valueOf(uri.getQuery()).contains("#")) {
      throw new IllegalArgumentException(
          shown
              + " needs a name of at most 64 ASCII letters, digits, dots, dashes and underscores");
    }
    Map<String, String> options = AddressParts.options(uri, uri.getRawQuery(), OPTIONS);
    String webSocket = options.getOrDefault(WEBSOCKET, "false");
    String wait = options.getOrDefault(WAIT, DEFAULT_WAIT_MILLIS);
    if (!webSocket.matches("true|false")) {
      throw new IllegalArgumentException(shown + " needs true or false for " + WEBSOCKET);
    } else if (!wait.matches("[1-9][0-9]{0,8}")) {
      throw new IllegalArgumentException(shown + " needs 1 to 999999999 milliseconds for " + WAIT);
    }
    return new Address(
        place.host(), place.port(), webSocket.equals("true"), name, Integer.parseInt(wait));
  }

  Address named(String newName) {
    return new Address(host, port, webSocket, newName, waitMillis);
  }

  boolean hasSameGateway(Address other) {
    return host.equals(other.host) && port == other.port && webSocket == other.webSocket;
  }

  @Override
  public String toString() {
    String query = webSocket ? "?" + WEBSOCKET + "=true" : "";
    return SCHEME + "://" + host + ":" + port + query + (name.isEmpty() ? "" : "#" + name);
  }
}
