package dev.statecast.internal.channel;

import java.util.Map;

/**
 * A named channel in terms that outlive its world. Throws {@link IllegalArgumentException} if there
 * can be no such.
 */
public record ChannelInfo(String name, String type, Map<String, String> metadata) {
  public ChannelInfo {
    ChannelDirectory.checkName(name);
  }

  boolean isBlank() {
    return type.isEmpty() && metadata.isEmpty();
  }
}
