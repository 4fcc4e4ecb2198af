package dev.statecast.tests.core;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import com.google.protobuf.DescriptorProtos.FileDescriptorSet;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.Message;
import dev.statecast.tests.GameSchema;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.ToolProvider;

/** What protoc makes of an emitted {@code game.proto}. */
final class ProtocClasses implements AutoCloseable {
  private static final String PROCESSOR = "dev.statecast.processor.StatecastProcessor";
  private static final String PACKAGE = "dev.statecast.tests.core";
  private static final String FOLDER = PACKAGE.replace('.', '/');

  private final URLClassLoader loader;

  /**
   * Compiles protoc's classes for some of this package's. The messages of a class are the same in
   * any schema, and those of the whole module would take long to compile.
   */
  ProtocClasses(Path work, Class<?>... marked) throws Exception {
    List<String> arguments = new ArrayList<>(List.of("-proc:only", "-processor", PROCESSOR));
    for (Class<?> type : marked) {
      arguments.add("src/test/java/" + FOLDER + "/" + type.getSimpleName() + ".java");
    }
    javac(work, arguments);
    protoc(work.resolve(FOLDER), "--java_out=" + work);
    javac(work, List.of("-proc:none", work.resolve(FOLDER + "/proto/GameProto.java").toString()));
    loader = new URLClassLoader(new URL[] {work.toUri().toURL()}, getClass().getClassLoader());
  }

  /** Protoc's reading of the whole module's {@code game.proto}. */
  static FileDescriptor describeModule(Path work) throws Exception {
    Path set = work.resolve("module.desc");
    Path proto = Path.of(GameSchema.class.getResource("game.proto").toURI());
    protoc(proto.getParent(), "--descriptor_set_out=" + set);
    return FileDescriptor.buildFrom(
        FileDescriptorSet.parseFrom(Files.readAllBytes(set)).getFile(0), new FileDescriptor[0]);
  }

  Message.Builder newBuilder(String message) throws ReflectiveOperationException {
    Class<?> type = loader.loadClass(PACKAGE + ".proto.GameProto$" + message);
    return (Message.Builder) type.getMethod("newBuilder").invoke(null);
  }

  @Override
  public void close() throws IOException {
    loader.close();
  }

  private static void javac(Path work, List<String> arguments) {
    List<String> all = new ArrayList<>(List.of("-encoding", "UTF-8", "-d", work.toString()));
    all.addAll(arguments);
    ByteArrayOutputStream log = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler().run(null, log, log, all.toArray(String[]::new));
    assertWithMessage("%s", log).that(status).isEqualTo(0);
  }

  private static void protoc(Path folder, String output) throws Exception {
    File protoc = new File(System.getProperty("protoc"));
    assertThat(protoc.setExecutable(true)).isTrue();
    Process process =
        new ProcessBuilder(protoc.getPath(), "-I.", output, "game.proto")
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .start();
    String log = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertWithMessage("%s", log).that(process.waitFor()).isEqualTo(0);
  }
}
