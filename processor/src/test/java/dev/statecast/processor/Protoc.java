package dev.statecast.processor;

import static com.google.common.truth.Truth.assertThat;

import com.google.protobuf.DescriptorProtos.FileDescriptorSet;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** The protoc that the build has copied. */
final class Protoc {
  private Protoc() {}

  /** Checks that protoc accepts {@code game.proto} and describes it as {@code game.desc} does. */
  static void assertAgrees(Project project, String folder) throws Exception {
    Path directory = project.classes.resolve(folder);
    Path theirs = directory.resolve("protoc.desc");
    File protoc = new File(System.getProperty("protoc"));
    assertThat(protoc.setExecutable(true)).isTrue();
    Process process =
        new ProcessBuilder(protoc.getPath(), "-I.", "--descriptor_set_out=" + theirs, "game.proto")
            .directory(directory.toFile())
            .redirectErrorStream(true)
            .start();
    assertThat(new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
        .isEmpty();
    assertThat(process.waitFor()).isEqualTo(0);
    assertThat(read(directory.resolve("game.desc"))).isEqualTo(read(theirs));
  }

  private static FileDescriptorSet read(Path file) throws IOException {
    return FileDescriptorSet.parseFrom(Files.readAllBytes(file));
  }
}
