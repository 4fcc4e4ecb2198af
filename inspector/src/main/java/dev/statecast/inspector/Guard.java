package dev.statecast.inspector;

import static java.net.HttpURLConnection.HTTP_BAD_METHOD;
import static java.net.HttpURLConnection.HTTP_FORBIDDEN;
import static java.net.HttpURLConnection.HTTP_REQ_TOO_LONG;
import static java.net.HttpURLConnection.HTTP_UNAUTHORIZED;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;

/** Keeps out other web pages in the same browser, and other users of the same machine. */
final class Guard {
  private static final int MAX_URI_CHARS = 4096;
  private static final int TOKEN_BYTES = 16;
  private static final SecureRandom RANDOM = new SecureRandom();

  /** Any other name could be one that a page has pointed here. A tunnel may change the port. */
  private static final Pattern HOST =
      Pattern.compile("(127\\.0\\.0\\.1|localhost)(:\\d{1,5})?", Pattern.CASE_INSENSITIVE);

  final String token;

  Guard() {
    byte[] bytes = new byte[TOKEN_BYTES];
    RANDOM.nextBytes(bytes);
    token = HexFormat.of().formatHex(bytes);
  }

  /** The checks for every request. */
  void checkAny(HttpExchange exchange) throws Refusal {
    Headers headers = exchange.getRequestHeaders();
    String host = valueOf(headers, "Host");
    String origin = valueOf(headers, "Origin");
    if (!HOST.matcher(host).matches()) {
      throw new Refusal(HTTP_FORBIDDEN, "The inspector answers only to 127.0.0.1 and localhost.");
    } else if (!origin.isEmpty() && !origin.equalsIgnoreCase("http://" + host)) {
      throw new Refusal(HTTP_FORBIDDEN, "The inspector answers only its own page.");
    } else if (!exchange.getRequestMethod().equals("GET")) {
      exchange.getResponseHeaders().set("Allow", "GET");
      throw new Refusal(HTTP_BAD_METHOD, "The inspector is read-only.");
    } else if (exchange.getRequestURI().toString().length() > MAX_URI_CHARS) {
      throw new Refusal(
          HTTP_REQ_TOO_LONG, "An address has at most " + MAX_URI_CHARS + " characters.");
    }
  }

  /** The further checks for a request about the world. The page's own files hold none of it. */
  void checkToken(Headers headers) throws Refusal {
    byte[] given = valueOf(headers, "Authorization").getBytes(UTF_8);
    if (!List.of("", "same-origin").contains(valueOf(headers, "Sec-Fetch-Site"))) {
      throw new Refusal(HTTP_FORBIDDEN, "The inspector answers only its own page.");
    } else if (!MessageDigest.isEqual(("Bearer " + token).getBytes(UTF_8), given)) {
      throw new Refusal(
          HTTP_UNAUTHORIZED,
          "The token is missing or old. Open the whole address that the game gave in this run.");
    }
  }

  /** A repeated header matches nothing that is allowed. */
  private static String valueOf(Headers headers, String name) {
    List<String> values = headers.get(name);
    return values == null ? "" : String.join(",", values);
  }
}
