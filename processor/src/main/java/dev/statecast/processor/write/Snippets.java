package dev.statecast.processor.write;

import com.palantir.javapoet.ClassName;
import dev.statecast.processor.code.Block;
import dev.statecast.processor.code.Code;
import dev.statecast.processor.code.SourceClass;
import dev.statecast.processor.model.MarkedClass;
import dev.statecast.processor.model.Summary;
import dev.statecast.processor.shape.Api;
import java.util.ArrayList;
import java.util.List;

/** Pieces of code that several writers need. */
final class Snippets {
  /** Made once, since JavaPoet takes its time to name a class. */
  static final ClassName OVERRIDE = ClassName.get(Override.class);

  private Snippets() {}

  /**
   * A class that is generated beside a marked one, whose name stands for the {@code $L} in its
   * Javadoc.
   */
  static SourceClass classFor(MarkedClass marked, ClassName name, String javadoc) {
    return new SourceClass(name, marked.warnings(), Code.of(javadoc, link(marked, "")))
        .hiding(marked.privateClasses());
  }

  /** Javadoc for a marked class, or for a {@code #member} of it. */
  static Code link(MarkedClass marked, String member) {
    ClassName source = marked.summary().source();
    return marked.isPrivate()
        ? Code.of("{@code $L$L}", String.join(".", source.simpleNames()), member)
        : Code.of("{@link $T$L}", source, member);
  }

  /** Tells a later compilation whose code this is, where no type in it does. */
  static Block owner(MarkedClass marked) {
    return marked.isPrivate()
        ? new Block()
            .line(
                "static final $T $L = $S;",
                String.class,
                Summary.SOURCE,
                marked.summary().source().canonicalName())
        : new Block();
  }

  /** The header of a public method that overrides another. */
  static Code override(String format, Object... arguments) {
    return Code.of("@$T public $L", OVERRIDE, Code.of(format, arguments));
  }

  /** What must run before any other initializer of a marked class's generated class. */
  static Block preamble(MarkedClass marked, ClassName name) {
    Block block = owner(marked);
    block.shortMethod(
        Code.of("static"),
        Code.of("$T.check($T.class, $L)", Api.GENERATED_CODE, name, Api.CODE_VERSION));
    if (marked.warnings().contains("exports") && !marked.summary().isEvent()) {
      block.add(openModule());
    }
    return block;
  }

  /** Lets the runtime use reflection in a named module. */
  static Block openModule() {
    return new Block()
        .shortMethod(
            Code.of("static"),
            Code.of("$T.openWith(member -> member.setAccessible(true))", Api.GENERATED_CODE));
  }

  /** The method that names the constructors, unless the one without parameters is the best. */
  static Block constructors(MarkedClass marked) {
    List<Code> texts = marked.constructors().stream().map(each -> Code.of("$S", each)).toList();
    return texts.isEmpty()
        ? new Block()
        : new Block()
            .shortMethod(
                override("$T<$T> constructors()", List.class, String.class),
                Code.of("return $T.of($L)", List.class, Code.join(texts, ", ")));
  }

  /** {@code get()}, for the constant {@code INSTANCE}. */
  static Block instanceGetter(ClassName name) {
    return new Block()
        .shortMethod(Code.of("public static $T get()", name), Code.of("return INSTANCE"));
  }

  static Block privateConstructor(ClassName name) {
    return new Block().shortMethod(Code.of("private $L()", name.simpleName()));
  }

  /** Cuts a list into parts that each make a short method. */
  static <T> List<List<T>> parts(List<T> items, int size) {
    List<List<T>> parts = new ArrayList<>();
    for (int start = 0; start < items.size(); start += size) {
      parts.add(items.subList(start, Math.min(items.size(), start + size)));
    }
    return parts;
  }
}
