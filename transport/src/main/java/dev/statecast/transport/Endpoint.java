package dev.statecast.transport;

import dev.statecast.internal.address.Addresses;
import dev.statecast.transport.shared.AddressParts;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The checked parts of {@code scheme://host:port/path?options}. An IPv6 host keeps its brackets.
 * The text form has no options, since they hold a password and this machine's paths.
 */
record Endpoint(Scheme scheme, String host, int port, String path, Map<String, String> options) {
  static final String CERT = "cert";
  static final String KEY = "key";
  static final String TRUST = "trust";
  private static final String COMPRESS = "compress";
  private static final int HIGHEST_PORT = 65_535;

  /** Port 0 asks for a free port. */
  static Endpoint toListenOn(URI uri) {
    return parse(uri, 0, List.of(CERT, KEY, Addresses.PASSWORD, COMPRESS));
  }

  static Endpoint toDial(URI uri) {
    return parse(uri, 1, List.of(TRUST, Addresses.PASSWORD, COMPRESS));
  }

  private static Endpoint parse(URI uri, int lowestPort, List<String> optionsIfEncrypted) {
    String shown = Addresses.withoutOptions(uri);
    AddressParts.HostAndPort place = AddressParts.hostAndPort(uri);
    if (uri.getScheme() == null || place == null) {
      throw new IllegalArgumentException(
          shown + " needs a valid host and a port, as in " + uri.getScheme() + "://127.0.0.1:7777");
    }
    if (place.port() < lowestPort || place.port() > HIGHEST_PORT) {
      throw new IllegalArgumentException(
          shown + " needs a port from " + lowestPort + " to " + HIGHEST_PORT);
    }
    Scheme scheme = Scheme.valueOf(uri.getScheme().toUpperCase(Locale.ROOT));
    if (!scheme.isWebSocket() && uri.getRawPath().length() > 1) {
      throw new IllegalArgumentException(shown + " has a path, which only ws and wss take");
    }
    Map<String, String> options =
        AddressParts.options(
            uri, queryOf(uri), scheme.isEncrypted() ? optionsIfEncrypted : List.of(COMPRESS));
    if (!options.getOrDefault(COMPRESS, "false").matches("true|false")) {
      throw new IllegalArgumentException(shown + " needs true or false for " + COMPRESS);
    }
    return new Endpoint(scheme, place.host(), place.port(), uri.getRawPath(), options);
  }

  /** These schemes have no fragment, so a hash belongs to the last path or password. */
  private static @Nullable String queryOf(URI uri) {
    return uri.getRawQuery() == null || uri.getRawFragment() == null
        ? uri.getRawQuery()
        : uri.getRawQuery() + "%23" + uri.getRawFragment();
  }

  @Nullable String password() {
    return options.get(Addresses.PASSWORD);
  }

  boolean compresses() {
    return Boolean.parseBoolean(options.get(COMPRESS));
  }

  /** The host as a certificate names it. */
  String bareHost() {
    return host.startsWith("[") ? host.substring(1, host.length() - 1) : host;
  }

  /** The host as an HTTP request names it. */
  String hostHeader() {
    return port == (scheme.isEncrypted() ? 443 : 80) ? host : host + ":" + port;
  }

  URI uri(int actualPort) {
    return URI.create(scheme + "://" + host + ":" + actualPort + path);
  }

  @Override
  public String toString() {
    return uri(port).toString();
  }
}
