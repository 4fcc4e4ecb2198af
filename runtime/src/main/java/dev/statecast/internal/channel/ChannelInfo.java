package dev.statecast.internal.channel;

import java.util.Map;

/**
 * Describes a named channel to another world. A bad name throws {@link IllegalArgumentException}.
 */
public record ChannelInfo(String name, String type, Map<String, String> metadata) {
  public ChannelInfo {
    ChannelDirectory.checkName(name);
  }

  boolean isBlank() {
    return type.isEmpty() && metadata.isEmpty();
  }
}
