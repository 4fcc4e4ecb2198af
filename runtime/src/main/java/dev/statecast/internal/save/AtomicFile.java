package dev.statecast.internal.save;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.util.Set;
import java.util.UUID;

/**
 * Replaces a file so that a crash at any moment leaves the old or the new one whole.
 *
 * <p>The new file is written in a folder of its own beside the target. So each writer has its own
 * file, and what a killed one left is found without listing a directory of a million saves.
 */
final class AtomicFile {
  /** Writes the new file. */
  interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  private AtomicFile() {}

  static void write(Path path, Content content) throws IOException {
    // A link stays a link, and what it points at is replaced.
    Path target = Files.exists(path) ? path.toRealPath() : path.toAbsolutePath();
    Path directory = target.getParent();
    if (directory == null || Files.isDirectory(target)) {
      throw new IOException("cannot save to " + path + ": it is a directory");
    } else if (!Files.isDirectory(directory)) {
      throw new NoSuchFileException(directory.toString(), null, "the save's directory is missing");
    }
    Path workspace = directory.resolve("." + target.getFileName() + ".saving");
    prepare(workspace);
    Path temporary = workspace.resolve(UUID.randomUUID().toString());
    try {
      try (FileChannel file =
          FileChannel.open(temporary, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
        copyPermissions(target, temporary);
        content.writeTo(Channels.newOutputStream(file));
        file.force(true);
      }
      Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      tidy(temporary);
      tidy(workspace);
    }
    sync(directory);
  }

  private static void prepare(Path workspace) throws IOException {
    if (!Files.isDirectory(workspace, LinkOption.NOFOLLOW_LINKS)) {
      Files.createDirectory(workspace);
      return;
    }
    try (DirectoryStream<Path> stale = Files.newDirectoryStream(workspace)) {
      stale.forEach(AtomicFile::tidy);
    }
  }

  private static void copyPermissions(Path from, Path to) throws IOException {
    PosixFileAttributeView view = Files.getFileAttributeView(to, PosixFileAttributeView.class);
    if (view != null && Files.exists(from)) {
      Set<PosixFilePermission> wanted = Files.getPosixFilePermissions(from);
      // Some mounts give every file the same permissions, and refuse to set any.
      if (!wanted.equals(view.readAttributes().permissions())) {
        view.setPermissions(wanted);
      }
    }
  }

  private static void tidy(Path path) {
    try {
      Files.deleteIfExists(path);
    } catch (IOException ignored) {
      // Another writer is using it, and the next save tries again.
    }
  }

  private static void sync(Path directory) throws IOException {
    // Windows cannot open a directory.
    if (directory.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      try (FileChannel channel = FileChannel.open(directory, StandardOpenOption.READ)) {
        channel.force(true);
      }
    }
  }
}
