package dev.statecast.internal.save.file;

import java.io.IOException;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps others away from a file while it is overwritten in place, by whichever name they know it.
 *
 * <p>A process loses its lock when it closes <i>any</i> stream on the file. So its threads take
 * turns, by {@link #inTurn}, for all that they do with one.
 */
public final class FileLocks {
  /** No save takes this long, so the holder is some other program, or has been stopped. */
  static final Duration MAX_WAIT = Duration.ofSeconds(60);

  private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(1);

  /** Past any content, since on Windows a lock also bars its own process's other streams. */
  private static final long LOCKED_BYTE = Long.MAX_VALUE - 1;

  private static final Object[] MONITORS = Stream.generate(Object::new).limit(256).toArray();

  /** Work on one file. */
  public interface Work<T> {
    T run() throws IOException;
  }

  private FileLocks() {}

  /** Runs work on a file while no other thread of this process does. */
  public static <T> T inTurn(Path path, Work<T> work) throws IOException {
    // Some file systems close for good when an interrupted thread uses them.
    boolean wasInterrupted = Thread.interrupted();
    try {
      synchronized (monitorOf(path)) {
        return work.run();
      }
    } finally {
      if (wasInterrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private static Object monitorOf(Path path) {
    Object key = path.getFileName();
    try {
      BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
      if (!file.isRegularFile()) {
        // A pipe's reader and writer wait for each other.
        return new Object();
      }
      key = file.fileKey() != null ? file.fileKey() : key;
    } catch (IOException ignored) {
      // It is not there yet, or the work on it will say what is wrong.
    }
    return MONITORS[Math.floorMod(Objects.hashCode(key), MONITORS.length)];
  }

  /** Null on a file system that has no such channels, and so can neither lock nor force. */
  static @Nullable AsynchronousFileChannel open(Path file, OpenOption option) throws IOException {
    try {
      return AsynchronousFileChannel.open(file, option);
    } catch (UnsupportedOperationException e) {
      return null;
    }
  }

  /**
   * Waits for other processes, and keeps them out until the channel is closed.
   *
   * @throws FileSystemException if the wait runs out. A {@code SaveException} would pass the file
   *     off as broken.
   */
  static void lock(
      @Nullable AsynchronousFileChannel channel, Path file, boolean shared, Duration maxWait)
      throws FileSystemException {
    long start = System.nanoTime();
    while (channel != null && !tryLock(channel, shared)) {
      if (System.nanoTime() - start >= maxWait.toNanos()) {
        String reason = "another process has held its lock for over " + maxWait.toMillis() + " ms";
        throw new FileSystemException(file.toString(), null, reason + "; it is left as it was");
      }
      LockSupport.parkNanos(POLL_NANOS);
    }
  }

  /** False only if another process has the lock. */
  private static boolean tryLock(AsynchronousFileChannel channel, boolean shared) {
    try {
      return channel.tryLock(LOCKED_BYTE, 1, shared) != null;
    } catch (IOException | UnsupportedOperationException | OverlappingFileLockException e) {
      // The file system has no locks, or the game itself holds one.
      return true;
    }
  }
}
