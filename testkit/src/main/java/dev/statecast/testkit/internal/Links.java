package dev.statecast.testkit.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.statecast.spi.Link;
import java.nio.ByteBuffer;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Sends on links, and waits for what they should come to show. */
public final class Links {
  private Links() {}

  public static <T> T await(String what, Supplier<@Nullable T> source) {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(30);
    while (System.nanoTime() - deadline < 0) {
      T value = source.get();
      if (value != null) {
        return value;
      }
      LockSupport.parkNanos(100_000);
    }
    throw new AssertionError("gave up waiting for " + what);
  }

  public static void awaitTrue(String what, BooleanSupplier condition) {
    await(what, () -> condition.getAsBoolean() ? true : null);
  }

  public static String awaitEnd(Link link) {
    return await("the link to end", link::closeReason);
  }

  public static ByteBuffer receive(Link link) {
    return await("a message", link::poll);
  }

  public static String receiveText(Link link) {
    return UTF_8.decode(receive(link)).toString();
  }

  public static void send(Link link, byte[] message) {
    link.send(message, 0, message.length);
  }

  public static void send(Link link, String text) {
    send(link, text.getBytes(UTF_8));
  }

  public static byte[] randomBytes(int length) {
    byte[] bytes = new byte[length];
    new Random(length).nextBytes(bytes);
    return bytes;
  }

  /** Compares without printing megabytes on failure. */
  public static boolean holds(ByteBuffer message, byte[] expected) {
    return message.equals(ByteBuffer.wrap(expected));
  }
}
