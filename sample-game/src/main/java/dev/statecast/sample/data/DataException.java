package dev.statecast.sample.data;

import org.yaml.snakeyaml.error.Mark;

/** A mistake in a data file. The message names the file and, where there is one, the line. */
public final class DataException extends RuntimeException {
  private static final long serialVersionUID = 1;

  DataException(String file, String problem) {
    super(file + ": " + problem);
  }

  DataException(Mark place, String file, String problem) {
    this(file + ":" + (place.getLine() + 1), problem);
  }
}
