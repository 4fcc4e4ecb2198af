package dev.statecast.internal.save;

/**
 * The constants of the save format, which docs/reference/save-format.md lays out. Released values
 * never change.
 */
final class Format {
  /** The high bit and the line ends show a file that was handled as text. */
  static final byte[] SIGNATURE = {(byte) 0x89, 'S', 'C', 'S', '\r', '\n', 0x1A, '\n'};

  static final int VERSION = 2;

  static final int MAX_DESCRIPTION_BYTES = 4 << 20;

  private Format() {}
}
