package dev.statecast.processor.code;

import com.palantir.javapoet.ClassName;
import dev.statecast.processor.check.Mistake;
import dev.statecast.processor.check.Problem;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * How one file spells its classes. A simple name goes to the class of the file's own package, or
 * else to the first that is used. The others are qualified.
 */
final class Imports {
  private final ClassName file;
  private final PackageNames neighbours;

  /** For the simple name of each top-level class, the package that has it in this file. */
  private final Map<String, String> packages = new HashMap<>();

  Imports(ClassName file, Block code, PackageNames neighbours) {
    this.file = file;
    this.neighbours = neighbours;
    note(file);
    for (Block.Line line : code.lines()) {
      note(line.code());
      for (Code statement : line.statements()) {
        note(statement);
      }
    }
  }

  private void note(Code code) {
    for (Object part : code.parts()) {
      if (part instanceof ClassName name) {
        note(name.topLevelClassName());
      }
    }
  }

  private void note(ClassName top) {
    if (top.packageName().equals(file.packageName())) {
      packages.put(top.simpleName(), top.packageName());
    } else {
      packages.putIfAbsent(top.simpleName(), top.packageName());
    }
  }

  /** Throws if it needs a package that a class hides, which Java has no way around. */
  String spell(ClassName name) {
    String packageName = name.packageName();
    if (packageName.isEmpty()) {
      return name.canonicalName();
    } else if (packageName.equals(packages.get(name.topLevelClassName().simpleName()))) {
      return name.canonicalName().substring(packageName.length() + 1);
    }
    String root = packageName.split("\\.", 2)[0];
    if (packages.containsKey(root) || neighbours.declares(root)) {
      throw new Mistake(Problem.HIDDEN_PACKAGE, root, file.simpleName());
    }
    return name.canonicalName();
  }

  /** The package and the imports, each followed by an empty line. */
  String header() {
    SortedSet<String> imported = new TreeSet<>();
    packages.forEach(
        (simpleName, packageName) -> {
          boolean isImplicit =
              List.of("", file.packageName()).contains(packageName)
                  || (packageName.equals("java.lang") && !neighbours.declares(simpleName));
          if (!isImplicit) {
            imported.add(packageName + "." + simpleName);
          }
        });
    StringBuilder header = new StringBuilder();
    if (!file.packageName().isEmpty()) {
      header.append("package ").append(file.packageName()).append(";\n\n");
    }
    imported.forEach(name -> header.append("import ").append(name).append(";\n"));
    return header.append(imported.isEmpty() ? "" : "\n").toString();
  }
}
