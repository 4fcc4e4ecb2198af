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
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javax.annotation.processing.Filer;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.tools.StandardLocation;

/** The one place where files are made. */
public final class Output {
  private static final ClassName NULL_UNMARKED =
      ClassName.get("org.jspecify.annotations", "NullUnmarked");

  private final Filer filer;
  private final Mirrors mirrors;

  /** Whether each class that generated code might be confused by exists, by qualified name. */
  private final Map<String, Boolean> neighbours = new HashMap<>();

  /** The sources that {@link #sourceSoon} has put off. */
  private final List<Pending> pending = new ArrayList<>();

  private boolean hasSource;

  /** A compiler may replace its elements in the next round, so the origin goes by its name. */
  private record Pending(ClassName name, String text, String origin) {}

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

  public void source(SourceClass source, List<? extends Element> origins) {
    write(source.name(), print(source, origins.get(0)), origins);
  }

  /**
   * Keeps a source until {@link #flush}, unless it is the first, which brings another round. Javac
   * enters all classes anew in each round, so the later they come, the less that takes. Eclipse's
   * compiler gets each at once: it does not resolve later what an earlier source has named in vain.
   */
  public void sourceSoon(SourceClass source, TypeElement origin) {
    if (hasSource && mirrors.isJavac()) {
      pending.add(new Pending(source.name(), print(source, origin), Mirrors.name(origin)));
    } else {
      source(source, List.of(origin));
    }
  }

  /** Writes the sources that were kept. */
  public void flush() {
    List<Pending> all = List.copyOf(pending);
    pending.clear();
    for (Pending each : all) {
      write(each.name, each.text, List.of(Objects.requireNonNull(mirrors.find(each.origin))));
    }
  }

  // There is no @Generated: nobody claims it, which -Xlint:processing warns of, and claiming it
  // would end Gradle's incremental compilation.
  private String print(SourceClass source, Element near) {
    String packageName = source.name().packageName();
    if (mirrors.isNullMarked(near, packageName)) {
      // Any argument or property may be null, and generated code does not say which.
      source.annotate(NULL_UNMARKED);
    }
    return source.print(
        simpleName ->
            neighbours.computeIfAbsent(
                packageName + "." + simpleName,
                key -> mirrors.findNear(near, ClassName.get(packageName, simpleName)) != null));
  }

  private void write(ClassName className, String text, List<? extends Element> origins) {
    hasSource = true;
    String name = className.canonicalName();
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
