package dev.statecast.sample.actors;

/** Who hears a line of chat. */
public enum Audience {
  ZONE,
  PARTY,
  GUILD,
  WHISPER
}
