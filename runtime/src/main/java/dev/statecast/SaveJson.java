package dev.statecast;

import dev.statecast.internal.save.JsonDocument;
import java.io.IOException;
import java.io.InputStream;

/** Shows what a save holds, by its own description, so the game's classes are not needed. */
public final class SaveJson {
  private SaveJson() {}

  /**
   * Prints a save in the form that {@link World#loadJson} reads.
   *
   * @throws SaveException if the save is cut or corrupt
   */
  public static void print(InputStream save, Appendable out) throws IOException {
    JsonDocument.printSave(save, out);
  }
}
