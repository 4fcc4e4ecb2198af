package dev.statecast.integration;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A folder of Java sources. */
record SourceTree(Path folder) {
  private static final Pattern PACKAGE = Pattern.compile("package ([\\w.]+);");
  private static final Pattern TYPE = Pattern.compile("\\b(?:class|record|interface|enum) (\\w+)");

  /** Adds or replaces a source, with the usual imports, at the path that its text gives. */
  Path write(String source) throws IOException {
    Matcher inPackage = PACKAGE.matcher(source);
    if (!inPackage.find()) {
      return writeFile("module-info.java", source);
    }
    Matcher type = TYPE.matcher(source);
    String name = type.find() ? type.group(1) : "package-info";
    String imports =
        source.contains("@Replicated") || source.contains("@Schema")
            ? " import dev.statecast.annotations.*;"
            : "";
    return writeFile(
        inPackage.group(1).replace('.', '/') + "/" + name + ".java",
        source.substring(0, inPackage.end()) + imports + source.substring(inPackage.end()));
  }

  Path writeFile(String path, String text) throws IOException {
    Path file = folder.resolve(path);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  /** Adds the sources under a folder of the tests' resources. */
  void copy(String fixture) throws IOException {
    copy(Jars.ROOT.resolve("integration/src/test/resources").resolve(fixture));
  }

  void copy(Path from) throws IOException {
    for (Path file : Folders.files(from)) {
      writeFile(from.relativize(file).toString(), Files.readString(file));
    }
  }

  void delete(String className) throws IOException {
    Files.delete(folder.resolve(className.replace('.', '/') + ".java"));
  }
}
