package dev.statecast.processor.write;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.WildcardTypeName;
import dev.statecast.processor.model.Call;

/** How generated code reaches a member that it may not name. */
public enum PrivateAccess {
  /** Through {@code VarHandle} and {@code MethodHandle}, which the JIT makes as fast as a field. */
  HANDLE {
    @Override
    Lookup field(CodeBlock owner, String name, TypeName erasure) {
      MethodSpec.Builder finder = finder("findField", VAR_HANDLE).addParameter(ANY_CLASS, "type");
      return new Lookup(
          guarded(finder, privately("findVarHandle(owner, name, type)")),
          CodeBlock.of("$L, $S, $T.class", owner, name, erasure));
    }

    @Override
    Lookup method(ClassName marked, Call call) {
      MethodSpec.Builder finder =
          finder("findMethod", METHOD_HANDLE)
              .addParameter(ANY_CLASS, "returns")
              .addParameter(ArrayTypeName.of(ANY_CLASS), "parameters")
              .varargs();
      // The marked class may use a protected method even if that is in a module which is not open.
      CodeBlock owner = owner(marked, call.isProtected() ? 0 : call.depth());
      return new Lookup(
          guarded(
              finder,
              privately(
                  CodeBlock.of(
                      "findVirtual(owner, name, $T.methodType(returns, parameters))$Z.asFixedArity()",
                      METHOD_TYPE))),
          CodeBlock.of("$L, $S, $T.class$L", owner, call.name(), call.returns(), parameters(call)));
    }
  },

  /** Through {@code java.lang.reflect}, for Android. */
  FIELD {
    @Override
    Lookup field(CodeBlock owner, String name, TypeName erasure) {
      TypeName field = ClassName.get(REFLECT, "Field");
      return new Lookup(
          guarded(finder("findField", field), opened(field, "getDeclaredField(name)")),
          CodeBlock.of("$L, $S", owner, name));
    }

    @Override
    Lookup method(ClassName marked, Call call) {
      TypeName method = ClassName.get(REFLECT, "Method");
      MethodSpec.Builder finder =
          finder("findMethod", method)
              .addParameter(ArrayTypeName.of(ANY_CLASS), "parameters")
              .varargs();
      return new Lookup(
          guarded(finder, opened(method, "getDeclaredMethod(name, parameters)")),
          CodeBlock.of("$L, $S$L", owner(marked, call.depth()), call.name(), parameters(call)));
    }
  };

  private static final String REFLECT = "java.lang.reflect";
  private static final ClassName VAR_HANDLE = ClassName.get("java.lang.invoke", "VarHandle");
  private static final ClassName METHOD_HANDLE = VAR_HANDLE.peerClass("MethodHandle");
  private static final ClassName METHOD_HANDLES = VAR_HANDLE.peerClass("MethodHandles");
  private static final ClassName METHOD_TYPE = VAR_HANDLE.peerClass("MethodType");
  private static final TypeName ANY_CLASS =
      ParameterizedTypeName.get(
          ClassName.get(Class.class), WildcardTypeName.subtypeOf(Object.class));

  /** A generated method that finds members, and the arguments that find one. */
  record Lookup(MethodSpec finder, CodeBlock arguments) {}

  abstract Lookup field(CodeBlock owner, String name, TypeName erasure);

  abstract Lookup method(ClassName marked, Call call);

  /** Climbs from the marked class, since a superclass may itself be out of reach by name. */
  static CodeBlock owner(ClassName marked, int depth) {
    return CodeBlock.of("$T.class$L", marked, ".getSuperclass()".repeat(depth));
  }

  private static CodeBlock parameters(Call call) {
    return call.parameters().stream()
        .map(type -> CodeBlock.of(", $T.class", type))
        .collect(CodeBlock.joining(""));
  }

  private static MethodSpec.Builder finder(String name, TypeName returns) {
    return Code.helper(name)
        .returns(returns)
        .addParameter(ANY_CLASS, "owner")
        .addParameter(String.class, "name");
  }

  private static CodeBlock privately(Object find) {
    return CodeBlock.builder()
        .addStatement("return $1T.privateLookupIn(owner, $1T.lookup())$Z.$2L", METHOD_HANDLES, find)
        .build();
  }

  private static CodeBlock opened(TypeName type, String find) {
    return CodeBlock.builder()
        .addStatement("$T member = owner.$L", type, find)
        .addStatement("member.setAccessible(true)")
        .addStatement("return member")
        .build();
  }

  private static MethodSpec guarded(MethodSpec.Builder finder, CodeBlock body) {
    return finder
        .beginControlFlow("try")
        .addCode(body)
        .nextControlFlow("catch ($T e)", ReflectiveOperationException.class)
        .addStatement(
            "throw new $T(owner + $S, e)",
            IllegalStateException.class,
            " has changed, or is not open")
        .endControlFlow()
        .build();
  }
}
