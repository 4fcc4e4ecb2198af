package dev.statecast.internal.save.file;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Replaces a file so that a crash at any moment leaves the old or the new content whole.
 *
 * <p>The new file is written in a folder of its own beside the target. So each writer has its own
 * file, and what a killed one left is found without listing a directory of a million saves. Where a
 * rename cannot stand for a write, that file stays as a journal while the target is overwritten.
 *
 * <p>Use it inside {@link FileLocks#inTurn}.
 *
 * <p>It uses no {@code FileChannel}, since an interrupt closes those.
 */
public final class AtomicFile {
  private static final int MAX_LINKS = 40;
  private static final int MAX_ATTEMPTS = 100;

  private final Path target;
  private final Duration lockWait;

  public AtomicFile(Path path) throws IOException {
    this(path, FileLocks.MAX_WAIT);
  }

  AtomicFile(Path path, Duration lockWait) throws IOException {
    this.lockWait = lockWait;
    target = followLinks(path.toAbsolutePath());
  }

  /** The whole content that a crash has kept from reaching the file, if there is any. */
  Path journal() {
    return workspace().resolve("journal");
  }

  public void write(List<byte[]> content) throws IOException {
    Path directory = target.getParent();
    if (directory == null || Files.isDirectory(target)) {
      throw new IOException("cannot save to " + target + ": it is a directory");
    } else if (Files.exists(target) && !Files.isRegularFile(target)) {
      stream(content, target);
      return;
    }
    for (int attempt = 1; ; attempt++) {
      if (!Files.isDirectory(directory)) {
        throw new NoSuchFileException(
            directory.toString(), null, "the save's directory is missing");
      }
      try {
        if (place(content, target)) {
          clearWorkspace();
        } else {
          overwrite(content);
        }
        break;
      } catch (NoSuchFileException e) {
        // Another writer has finished, and has cleared the workspace.
        if (attempt == MAX_ATTEMPTS) {
          throw e;
        }
      }
    }
    syncDirectory(target.resolveSibling(""));
  }

  /** Copies the file, or its journal, to the first free name beside it, unless a copy is there. */
  public Path keep(Path source) throws IOException {
    for (int number = 1; ; number++) {
      Path copy = SiblingNames.of(target, "", ".kept-" + number);
      try (AsynchronousFileChannel channel = FileLocks.open(source, StandardOpenOption.READ)) {
        FileLocks.lock(channel, source, /* shared= */ true, lockWait);
        Files.copy(source, copy, StandardCopyOption.COPY_ATTRIBUTES);
      } catch (FileAlreadyExistsException taken) {
        if (isCopy(copy, source)) {
          return copy;
        }
        continue;
      }
      try (AsynchronousFileChannel channel = Files.isWritable(copy) ? open(copy) : null) {
        force(channel);
      }
      syncDirectory(target.resolveSibling(""));
      return copy;
    }
  }

  /** Makes the target or the journal by a rename, or returns false if that cannot be done. */
  private boolean place(List<byte[]> content, Path destination) throws IOException {
    Path temporary = workspace().resolve(UUID.randomUUID().toString());
    try {
      if (!create(temporary)) {
        return false;
      }
      // Both are opened first, since the target's permissions may forbid it.
      try (OutputStream out = Files.newOutputStream(temporary, StandardOpenOption.WRITE);
          AsynchronousFileChannel channel = open(temporary)) {
        boolean isAlike = !Files.exists(target) || (copyAttributes(temporary) && !hasHardLinks());
        if (!isAlike && destination.equals(target) && Files.isWritable(target)) {
          return false;
        }
        stream(content, out);
        force(channel);
      }
      return tryRename(temporary, destination);
    } finally {
      tidy(temporary);
      tidy(workspace());
    }
  }

  private void clearWorkspace() throws IOException {
    if (Files.isDirectory(workspace(), LinkOption.NOFOLLOW_LINKS)) {
      try (DirectoryStream<Path> stale = Files.newDirectoryStream(workspace())) {
        stale.forEach(AtomicFile::tidy);
      } catch (FileSystemException ignored) {
        // Another writer has cleared it.
      }
      tidy(workspace());
    }
  }

  /** False if the directory takes no new file. */
  private boolean create(Path temporary) throws IOException {
    try {
      try {
        Files.createDirectory(workspace());
      } catch (FileAlreadyExistsException e) {
        if (Files.isSymbolicLink(workspace())) {
          return false;
        }
      }
      Files.createFile(temporary);
      return true;
    } catch (NoSuchFileException e) {
      throw e;
    } catch (FileSystemException | UnsupportedOperationException e) {
      return false;
    }
  }

  /** False where the target cannot be renamed over, as when it is a mount point. */
  private static boolean tryRename(Path from, Path to) throws IOException {
    try {
      Files.move(from, to, StandardCopyOption.ATOMIC_MOVE, StandardCopyOption.REPLACE_EXISTING);
      return true;
    } catch (NoSuchFileException e) {
      throw e;
    } catch (FileSystemException e) {
      return false;
    }
  }

  private void overwrite(List<byte[]> content) throws IOException {
    // Closing either gives up the lock.
    try (OutputStream end =
            Files.newOutputStream(target, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        AsynchronousFileChannel channel = open(target)) {
      if (channel != null) {
        FileLocks.lock(channel, target, /* shared= */ false, lockWait);
        if (place(content, journal())) {
          syncDirectory(workspace());
        }
        reserve(channel, end, content.stream().mapToLong(part -> part.length).sum());
        channel.truncate(0);
        stream(content, end);
        channel.force(true);
        clearWorkspace();
        return;
      }
    }
    stream(content, target);
  }

  /** Has a full disk fail the save while the old content is still there. */
  private static void reserve(AsynchronousFileChannel channel, OutputStream end, long size)
      throws IOException {
    long oldSize = channel.size();
    try {
      byte[] zeros = new byte[64 << 10];
      for (long left = size - oldSize; left > 0; left -= zeros.length) {
        end.write(zeros, 0, (int) Math.min(left, zeros.length));
      }
    } finally {
      channel.truncate(oldSize);
    }
  }

  /** Returns whether the copy has the target's permissions, owner and group. */
  private boolean copyAttributes(Path copy) throws IOException {
    PosixFileAttributeView view = Files.getFileAttributeView(copy, PosixFileAttributeView.class);
    if (view == null) {
      return true;
    }
    PosixFileAttributes wanted = Files.readAttributes(target, PosixFileAttributes.class);
    PosixFileAttributes actual = view.readAttributes();
    try {
      // Some mounts give every file the same attributes, and refuse to set any.
      if (!wanted.permissions().equals(actual.permissions())) {
        view.setPermissions(wanted.permissions());
      }
      if (!wanted.group().equals(actual.group())) {
        view.setGroup(wanted.group());
      }
      if (!wanted.owner().equals(actual.owner())) {
        view.setOwner(wanted.owner());
      }
      return true;
    } catch (NoSuchFileException e) {
      throw e;
    } catch (FileSystemException e) {
      return false;
    }
  }

  private static boolean isCopy(Path copy, Path source) throws IOException {
    if (!Files.isRegularFile(copy, LinkOption.NOFOLLOW_LINKS)
        || Files.size(copy) != Files.size(source)) {
      return false;
    }
    try (InputStream one = new BufferedInputStream(Files.newInputStream(copy));
        InputStream other = new BufferedInputStream(Files.newInputStream(source))) {
      for (int next = one.read(); next == other.read(); next = one.read()) {
        if (next < 0) {
          return true;
        }
      }
      return false;
    }
  }

  private boolean hasHardLinks() throws IOException {
    return target.getFileSystem().supportedFileAttributeViews().contains("unix")
        && (Integer) Files.getAttribute(target, "unix:nlink") > 1;
  }

  private Path workspace() {
    return SiblingNames.of(target, ".", ".saving");
  }

  private static void syncDirectory(Path directory) {
    try (AsynchronousFileChannel channel =
        AsynchronousFileChannel.open(directory, StandardOpenOption.READ)) {
      channel.force(true);
    } catch (IOException | UnsupportedOperationException ignored) {
      // Windows, many network mounts and a directory that may not be read do not allow it.
    }
  }

  /** A link stays a link, and what it points at is replaced, or made. */
  private static Path followLinks(Path path) throws IOException {
    Path target = path;
    for (int links = 0; Files.isSymbolicLink(target); links++) {
      if (links == MAX_LINKS) {
        throw new FileSystemException(path.toString(), null, "too many levels of symbolic links");
      }
      target = target.resolveSibling(Files.readSymbolicLink(target));
    }
    // The links of /dev/fd may lead to what has no name, such as a pipe.
    return Files.exists(path) && !Files.exists(target, LinkOption.NOFOLLOW_LINKS) ? path : target;
  }

  private static @Nullable AsynchronousFileChannel open(Path file) throws IOException {
    return FileLocks.open(file, StandardOpenOption.WRITE);
  }

  private static void force(@Nullable AsynchronousFileChannel channel) throws IOException {
    if (channel != null) {
      channel.force(true);
    }
  }

  private static void stream(List<byte[]> content, Path file) throws IOException {
    try (OutputStream out = Files.newOutputStream(file)) {
      stream(content, out);
    }
  }

  private static void stream(List<byte[]> content, OutputStream out) throws IOException {
    for (byte[] part : content) {
      out.write(part);
    }
  }

  private static void tidy(Path path) {
    try {
      Files.deleteIfExists(path);
    } catch (IOException | UnsupportedOperationException ignored) {
      // Another writer is using it, and the next save tries again.
    }
  }
}
