package dev.statecast.transport;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * The checked parts of {@code scheme://host:port/path?options}. An IPv6 host keeps its brackets.
 * The text form has no options, since they name this machine's files.
 */
record Endpoint(Scheme scheme, String host, int port, String path, Map<String, String> options) {
  static final String CERT = "cert";
  static final String KEY = "key";
  static final String TRUST = "trust";
  private static final String COMPRESS = "compress";
  private static final int HIGHEST_PORT = 65_535;

  /** Port 0 asks for a free port. */
  static Endpoint toListenOn(URI uri) {
    return parse(uri, 0, List.of(CERT, KEY, COMPRESS));
  }

  static Endpoint toDial(URI uri) {
    return parse(uri, 1, List.of(TRUST, COMPRESS));
  }

  private static Endpoint parse(URI uri, int lowestPort, List<String> optionsIfEncrypted) {
    if (uri.getScheme() == null || uri.getHost() == null || uri.getPort() == -1) {
      throw new IllegalArgumentException(
          uri + " needs a valid host and a port, as in " + uri.getScheme() + "://127.0.0.1:7777");
    }
    if (uri.getPort() < lowestPort || uri.getPort() > HIGHEST_PORT) {
      throw new IllegalArgumentException(
          uri + " needs a port from " + lowestPort + " to " + HIGHEST_PORT);
    }
    Scheme scheme = Scheme.valueOf(uri.getScheme().toUpperCase(Locale.ROOT));
    if (!scheme.isWebSocket() && uri.getRawPath().length() > 1) {
      throw new IllegalArgumentException(uri + " has a path, which only ws and wss take");
    }
    List<String> known = scheme.isEncrypted() ? optionsIfEncrypted : List.of(COMPRESS);
    return new Endpoint(
        scheme, uri.getHost(), uri.getPort(), uri.getRawPath(), parseOptions(uri, known));
  }

  private static Map<String, String> parseOptions(URI uri, List<String> known) {
    if (uri.getRawQuery() == null || uri.getRawQuery().isEmpty()) {
      return Map.of();
    }
    Map<String, String> options = new HashMap<>();
    for (String option : uri.getRawQuery().split("&", -1)) {
      String[] parts = option.split("=", 2);
      String name = parts[0];
      if (!known.contains(name)) {
        throw new IllegalArgumentException(
            uri + " has the option \"" + name + "\"; the options here are " + known);
      }
      // A plus sign stands for a space only in web forms.
      String value =
          parts.length == 1 ? "" : URLDecoder.decode(parts[1].replace("+", "%2B"), UTF_8);
      if (value.isEmpty() || options.put(name, value) != null) {
        throw new IllegalArgumentException(uri + " needs exactly one value for " + name);
      }
      if (name.equals(COMPRESS) && !value.equals("true") && !value.equals("false")) {
        throw new IllegalArgumentException(uri + " needs true or false for " + name);
      }
    }
    return options;
  }

  boolean compresses() {
    return Boolean.parseBoolean(options.get(COMPRESS));
  }

  /** The host as a certificate names it. */
  String bareHost() {
    return host.startsWith("[") ? host.substring(1, host.length() - 1) : host;
  }

  URI uri(int actualPort) {
    return URI.create(scheme + "://" + host + ":" + actualPort + path);
  }

  @Override
  public String toString() {
    return uri(port).toString();
  }
}
