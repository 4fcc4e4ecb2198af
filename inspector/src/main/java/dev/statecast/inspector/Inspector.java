package dev.statecast.inspector;

import dev.statecast.World;
import dev.statecast.internal.engine.Internals;
import dev.statecast.internal.probe.Probe;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;

/**
 * A web page of one world's actors, connections, channels and costs, served on 127.0.0.1.
 *
 * <pre>{@code
 * System.out.println(Inspector.serve(world).address());
 * }</pre>
 *
 * <p>The page cannot change the world. Its questions are answered at the end of the world's own
 * ticks, and nothing is measured while no page is open. The inspector ends with its world, and
 * never keeps the JVM running.
 */
public final class Inspector implements AutoCloseable {
  private static final int MAX_PORT = 65_535;

  private final Probe probe;
  private final Watch watch;
  private final Site site;

  private Inspector(World world, Probe probe, int port) throws IOException {
    this.probe = probe;
    watch = new Watch(world, this::close);
    site = new Site(port, watch, Site.TIME_LIMIT);
    probe.listener = watch;
  }

  /** Serves the page on any free port. */
  public static Inspector serve(World world) {
    return serve(world, 0);
  }

  /**
   * Serves the page. Call it on the thread that uses the world.
   *
   * @param port 0 for any free one
   * @throws IllegalStateException if the world is closed, or has an inspector already
   * @throws UncheckedIOException if the port is taken
   */
  public static Inspector serve(World world, int port) {
    Probe probe = Internals.engine(Objects.requireNonNull(world, "world")).open().probe;
    if (port < 0 || port > MAX_PORT) {
      throw new IllegalArgumentException("a port is from 0 to " + MAX_PORT + ", not " + port);
    } else if (probe.listener != null) {
      throw new IllegalStateException("this world has an inspector already");
    }
    try {
      return new Inspector(world, probe, port);
    } catch (IOException e) {
      throw new UncheckedIOException(
          "cannot serve the inspector on port " + port + ": " + e.getMessage(), e);
    }
  }

  /**
   * What to open in a browser. It holds this inspector's random token, so anyone on this machine
   * who has it can read the world, owner-only values too.
   */
  public String address() {
    return site.address();
  }

  /** Stops serving. Any thread may call it, and more than once. */
  @Override
  public synchronized void close() {
    if (probe.listener == watch) {
      probe.listener = null;
      site.close();
      watch.close();
    }
  }
}
