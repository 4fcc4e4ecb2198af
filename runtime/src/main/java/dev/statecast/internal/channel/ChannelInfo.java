package dev.statecast.internal.channel;

import java.util.Map;

/** A named channel as plain data. A bad name throws {@link IllegalArgumentException}. */
public record ChannelInfo(String name, String type, Map<String, String> metadata) {
  public ChannelInfo {
    ChannelDirectory.checkName(name);
  }

  boolean isBlank() {
    return type.isEmpty() && metadata.isEmpty();
  }
}
