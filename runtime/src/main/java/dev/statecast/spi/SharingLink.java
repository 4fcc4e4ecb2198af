package dev.statecast.spi;

/** A link through a gateway, which can take one copy of what several such links are sent. */
public interface SharingLink extends Link {
  /** Like {@link #send}, but it and all later messages may wait for {@link #flush}. */
  void sendFrame(byte[] frame, int length, SharedParts parts);

  /** Every link has been given its frame of this tick. */
  void flush();
}
