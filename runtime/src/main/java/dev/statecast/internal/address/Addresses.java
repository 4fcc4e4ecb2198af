package dev.statecast.internal.address;

import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns typed text into a URI. No message here shows an option's value. */
public final class Addresses {
  /** The option that is a secret. */
  public static final String PASSWORD = "password";

  /** What a URI cannot hold, and a percent sign or a hash that cannot have a URI's meaning. */
  private static final Pattern LITERAL =
      Pattern.compile("[\\p{Z}\\p{Cc}\"<>\\\\^`{|}]|%(?!\\p{XDigit}{2})|#(?![\\w.-]*$)");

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
