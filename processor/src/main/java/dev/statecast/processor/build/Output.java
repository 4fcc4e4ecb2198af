package dev.statecast.processor.build;

import com.palantir.javapoet.ClassName;
import dev.statecast.processor.check.Mistake;
import dev.statecast.processor.check.Problem;
import dev.statecast.processor.code.SourceClass;
import dev.statecast.processor.model.SchemaName;
import dev.statecast.processor.read.Mirrors;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.annotation.processing.Filer;
import javax.lang.model.element.Element;
import javax.tools.StandardLocation;

/** The one place where files are made. */
public final class Output {
  private static final ClassName NULL_UNMARKED =
      ClassName.get("org.jspecify.annotations", "NullUnmarked");

  private final Filer filer;
  private final Mirrors mirrors;

  /** Whether each class that generated code might be confused by exists, by qualified name. */
  private final Map<String, Boolean> neighbours = new HashMap<>();

  public Output(Filer filer, Mirrors mirrors) {
    this.filer = filer;
    this.mirrors = mirrors;
  }

  /** Whether the output folders still hold this class from an earlier compilation. */
  public boolean holds(ClassName name) {
    return holds(StandardLocation.CLASS_OUTPUT, name, ".class")
        || holds(StandardLocation.SOURCE_OUTPUT, name, ".java");
  }

  private boolean holds(StandardLocation location, ClassName name, String extension) {
    try {
      filer
          .getResource(location, name.packageName(), name.simpleName() + extension)
          .openInputStream()
          .close();
      return true;
    } catch (IOException | IllegalArgumentException absent) {
      return false;
    }
  }

  /** See {@link Roster#ofHiddenSchema}. */
  public List<String> hiddenClasses(SchemaName name) {
    return Roster.ofHiddenSchema(filer, name);
  }

  // There is no @Generated: nobody claims it, which -Xlint:processing warns of, and claiming it
  // would end Gradle's incremental compilation.
  public void source(SourceClass source, List<? extends Element> origins) {
    Element near = origins.get(0);
    String packageName = source.name().packageName();
    if (mirrors.isNullMarked(near, packageName)) {
      // Any argument or property may be null, and generated code does not say which.
      source.annotate(NULL_UNMARKED);
    }
    String text =
        source.print(
            simpleName ->
                neighbours.computeIfAbsent(
                    packageName + "." + simpleName,
                    key -> mirrors.findNear(near, ClassName.get(packageName, simpleName)) != null));
    String name = source.name().canonicalName();
    try (Writer writer =
        filer.createSourceFile(name, origins.toArray(Element[]::new)).openWriter()) {
      writer.write(text);
    } catch (IOException e) {
      throw new Mistake(Problem.CANNOT_WRITE, name, String.valueOf(e.getMessage()));
    }
  }

  public void resource(
      String packageName, String name, byte[] content, List<? extends Element> origins) {
    try (OutputStream out =
        filer
            .createResource(
                StandardLocation.CLASS_OUTPUT, packageName, name, origins.toArray(Element[]::new))
            .openOutputStream()) {
      out.write(content);
    } catch (IOException e) {
      throw new Mistake(Problem.CANNOT_WRITE, name, String.valueOf(e.getMessage()));
    }
  }
}
