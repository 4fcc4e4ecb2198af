package dev.statecast.processor.read;

import com.palantir.javapoet.ClassName;
import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.Member;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/** Names the classes of a struct's family where they are members of a union or an enum. */
final class CaseNames {
  private CaseNames() {}

  /**
   * Each has its simple name, or among namesakes its qualified one, as {@code game/Sword}. A name
   * that the lock has for a class stays, so that a new namesake renames nothing.
   */
  static <T> Map<String, T> of(
      List<T> cases, Function<T, TypeElement> classOf, @Nullable Declaration locked) {
    Map<String, List<T>> namesakes =
        cases.stream()
            .collect(Collectors.groupingBy(each -> GeneratedClasses.stem(classOf.apply(each))));
    Map<String, T> named = new TreeMap<>();
    namesakes.forEach(
        (simple, all) -> {
          for (T each : all) {
            TypeElement type = classOf.apply(each);
            String qualified = Mirrors.name(type).replace('.', '/');
            boolean isSimple =
                all.size() == 1
                    ? !isLocked(qualified, type, locked)
                    : isLocked(simple, type, locked);
            named.put(isSimple ? simple : qualified, each);
          }
        });
    return named;
  }

  private static boolean isLocked(String name, TypeElement type, @Nullable Declaration locked) {
    return locked != null
        && locked.members().stream()
            .anyMatch(
                member -> member.name().equals(name) && !member.isRemoved() && isOf(member, type));
  }

  /** A case has its class in its type, and a constant in an attribute. */
  private static boolean isOf(Member member, TypeElement type) {
    return member.type() == null
        ? ClassName.get(type).reflectionName().equals(member.source())
        : Member.classOf(member.requireType().name()).equals(Mirrors.name(type));
  }
}
