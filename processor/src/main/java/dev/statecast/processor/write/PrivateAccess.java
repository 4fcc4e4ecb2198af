package dev.statecast.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.statecast.processor.code.Code;
import dev.statecast.processor.model.Access;
import dev.statecast.processor.model.Call;
import dev.statecast.processor.shape.Api;
import java.util.ArrayList;
import java.util.List;

/** How generated code reaches a member that it may not name. */
public enum PrivateAccess {
  /** Through {@code VarHandle} and {@code MethodHandle}, which the JIT makes as fast as a field. */
  HANDLE("java.lang.invoke", "VarHandle", "MethodHandle") {
    @Override
    Code findField(ClassName marked, String name, Access.ByField field) {
      return find("field", owner(marked, field.depth()), name, List.of(field.erasure()));
    }

    @Override
    Code findMethod(ClassName marked, Call call) {
      List<TypeName> types = new ArrayList<>(List.of(call.returns()));
      types.addAll(call.parameters());
      // The marked class may use such a method even if that is in a module which is not open.
      return find(
          "method",
          owner(marked, call.isProtected() || call.visible() ? 0 : call.depth()),
          call.name(),
          types);
    }

    private Code find(String finder, Code owner, String name, List<TypeName> types) {
      return Code.of(
          "$T.$L($T.lookup(), $L, $S$L)",
          Api.MEMBER_HANDLES,
          finder,
          fieldType.peerClass("MethodHandles"),
          owner,
          name,
          literals(types));
    }
  },

  /** Through {@code java.lang.reflect}, for Android. */
  FIELD("java.lang.reflect", "Field", "Method") {
    @Override
    Code findField(ClassName marked, String name, Access.ByField field) {
      return Code.of("$T.field($L, $S)", Api.REFLECTED_MEMBERS, owner(marked, field.depth()), name);
    }

    @Override
    Code findMethod(ClassName marked, Call call) {
      return Code.of(
          "$T.method($L, $S$L)",
          Api.REFLECTED_MEMBERS,
          owner(marked, call.depth()),
          call.name(),
          literals(call.parameters()));
    }
  };

  @SuppressWarnings("ImmutableEnumChecker") // A ClassName never changes.
  final ClassName fieldType;

  @SuppressWarnings("ImmutableEnumChecker")
  final ClassName methodType;

  PrivateAccess(String packageName, String fieldType, String methodType) {
    this.fieldType = ClassName.get(packageName, fieldType);
    this.methodType = ClassName.get(packageName, methodType);
  }

  abstract Code findField(ClassName marked, String name, Access.ByField field);

  abstract Code findMethod(ClassName marked, Call call);

  /** Climbs from the marked class, since a superclass may itself be out of reach by name. */
  private static Code owner(ClassName marked, int depth) {
    return Code.of("$T.class$L", marked, ".getSuperclass()".repeat(depth));
  }

  private static Code literals(List<TypeName> types) {
    return Code.join(types.stream().map(type -> Code.of(", $T.class", type)).toList(), "");
  }
}
