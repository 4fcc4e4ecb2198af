package dev.statecast.benchmarks.saves;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;

/** One way to save a crowd and to get it back. */
public interface Store {
  void save(OutputStream out) throws IOException;

  /** New objects for the saved actors, in their order. */
  List<?> load(InputStream in) throws IOException;
}
