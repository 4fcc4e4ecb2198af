package dev.statecast.channeld;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A server in the gateway's list of channels.
 *
 * @param key a random number of the server's, since names and channel ids are used again
 */
record Listing(int channel, String name, int key) {
  /** The number is the version of {@link Note} and {@link Broadcast}. */
  private static final String PREFIX = "statecast/1 ";

  private static final Pattern METADATA = Pattern.compile(PREFIX + "(\\S+) ([0-9a-f]{1,8})");

  static String metadata(String name, int key) {
    return PREFIX + name + " " + Integer.toHexString(key);
  }

  /** Asks for the server of that name, or for all if it is empty. */
  static Pack request(String name) {
    return Pack.list(name.isEmpty() ? PREFIX : PREFIX + name + " ");
  }

  static List<Listing> read(Pack reply) {
    List<Listing> servers = new ArrayList<>();
    for (byte[] entry : reply.fields().repeated(1)) {
      Fields fields = new Fields(entry);
      Matcher metadata = METADATA.matcher(new String(fields.bytes(3), StandardCharsets.UTF_8));
      if (metadata.matches()) {
        int key = Integer.parseUnsignedInt(metadata.group(2), 16);
        servers.add(new Listing(fields.number(1), metadata.group(1), key));
      }
    }
    return servers;
  }
}
