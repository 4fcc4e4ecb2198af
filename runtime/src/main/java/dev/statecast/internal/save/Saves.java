package dev.statecast.internal.save;

import dev.statecast.SaveException;
import dev.statecast.internal.world.Engine;
import dev.statecast.internal.world.Fanout;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** One world's saving and loading. A null root is the whole world. */
public final class Saves {
  private final Engine engine;

  public Saves(Engine engine) {
    this.engine = engine;
  }

  public void save(@Nullable Object root, OutputStream out) throws IOException {
    saver(root).writeTo(out);
  }

  public void save(@Nullable Object root, Path path) throws IOException {
    saver(root).writeTo(path);
  }

  public Batch load(InputStream in, @Nullable Fanout channel) throws IOException {
    return Loader.load(engine.open(), in, channel == null ? engine.channels.global : channel);
  }

  public Batch load(Path path, @Nullable Fanout channel) throws IOException {
    return Loader.load(engine.open(), path, channel == null ? engine.channels.global : channel);
  }

  public Batch loadJson(String json) throws SaveException {
    return JsonLoader.load(engine.open(), json, engine.channels.global);
  }

  private Saver saver(@Nullable Object root) {
    return root == null ? Saver.ofWorld(engine) : Saver.ofFamily(engine, root);
  }
}
