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
record Address(String host, int port, Carrier carrier, String name, int waitMillis) {
  /** What a port of the gateway speaks. */
  enum Carrier {
    TCP(""),
    WEB_SOCKET("?" + WEBSOCKET_OPTION + "=true"),
    KCP("?" + KCP_OPTION + "=true");

    private final String query;

    Carrier(String query) {
      this.query = query;
    }
  }

  static final String SCHEME = "channeld";
  private static final String WEBSOCKET_OPTION = "websocket";
  private static final String KCP_OPTION = "kcp";
  private static final String WAIT = "wait";
  private static final List<String> OPTIONS = List.of(WEBSOCKET_OPTION, KCP_OPTION, WAIT);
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
    boolean webSocket = isOn(WEBSOCKET_OPTION, options, shown);
    boolean kcp = isOn(KCP_OPTION, options, shown);
    String wait = options.getOrDefault(WAIT, DEFAULT_WAIT_MILLIS);
    if (webSocket && kcp) {
      throw new IllegalArgumentException(shown + " can have websocket or kcp, but not both");
    } else if (!wait.matches("[1-9][0-9]{0,8}")) {
      throw new IllegalArgumentException(shown + " needs 1 to 999999999 milliseconds for " + WAIT);
    }
    Carrier carrier = kcp ? Carrier.KCP : webSocket ? Carrier.WEB_SOCKET : Carrier.TCP;
    return new Address(place.host(), place.port(), carrier, name, Integer.parseInt(wait));
  }

  private static boolean isOn(String option, Map<String, String> options, String shown) {
    String value = options.getOrDefault(option, "false");
    if (!value.matches("true|false")) {
      throw new IllegalArgumentException(shown + " needs true or false for " + option);
    }
    return value.equals("true");
  }

  boolean isKcp() {
    return carrier == Carrier.KCP;
  }

  Address named(String newName) {
    return new Address(host, port, carrier, newName, waitMillis);
  }

  boolean hasSameGateway(Address other) {
    return host.equals(other.host) && port == other.port && carrier == other.carrier;
  }

  @Override
  public String toString() {
    return SCHEME + "://" + host + ":" + port + carrier.query + (name.isEmpty() ? "" : "#" + name);
  }
}
