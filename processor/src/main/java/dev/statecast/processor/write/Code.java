package dev.statecast.processor.write;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.statecast.processor.model.Summary;
import dev.statecast.processor.shape.Api;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import javax.lang.model.element.Modifier;

/** Pieces of code that several writers need. */
final class Code {
  private Code() {}

  static TypeSpec.Builder publicClass(ClassName name, Collection<String> warnings) {
    TypeSpec.Builder type =
        TypeSpec.classBuilder(name).addModifiers(Modifier.PUBLIC, Modifier.FINAL);
    return warnings.isEmpty() ? type : type.addAnnotation(suppress(warnings));
  }

  /** A class by which other modules and the runtime know a marked class, with its version. */
  static TypeSpec.Builder versionedClass(ClassName name, Collection<String> warnings) {
    return publicClass(name, warnings)
        .addField(
            FieldSpec.builder(int.class, Summary.CODE_VERSION, Modifier.STATIC, Modifier.FINAL)
                .addJavadoc("Only a processor and a runtime of this version can use the class.\n")
                .initializer("$L", Api.CODE_VERSION)
                .build())
        .addStaticBlock(
            CodeBlock.of(
                "$T.check($T.class, $L);\n", Api.GENERATED_CODE, name, Summary.CODE_VERSION));
  }

  static AnnotationSpec suppress(Collection<String> warnings) {
    List<String> names = new ArrayList<>(warnings);
    if (names.contains("auxiliaryclass") || names.contains("exports")) {
      // Eclipse's compiler warns of these two names unless it is told this, which javac ignores.
      names.add("all");
    }
    CodeBlock list =
        names.stream().map(warning -> CodeBlock.of("$S", warning)).collect(CodeBlock.joining(", "));
    return AnnotationSpec.builder(SuppressWarnings.class)
        .addMember("value", names.size() == 1 ? "$L" : "{$L}", list)
        .build();
  }

  static MethodSpec.Builder publicMethod(String name) {
    return MethodSpec.methodBuilder(name).addModifiers(Modifier.PUBLIC);
  }

  static MethodSpec.Builder override(String name) {
    return publicMethod(name).addAnnotation(Override.class);
  }

  static MethodSpec.Builder helper(String name) {
    return MethodSpec.methodBuilder(name).addModifiers(Modifier.PRIVATE, Modifier.STATIC);
  }

  /** Adds a constant for the one instance of a class, and {@code get()}. */
  static void addSingleton(TypeSpec.Builder type, ClassName name, CodeBlock instance) {
    type.addField(
        FieldSpec.builder(name, "INSTANCE", Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
            .initializer(instance)
            .build());
    type.addMethod(
        publicMethod("get")
            .addJavadoc("The one instance.\n")
            .addModifiers(Modifier.STATIC)
            .returns(name)
            .addStatement("return INSTANCE")
            .build());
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
