package dev.statecast.internal.value;

import dev.statecast.internal.schema.Member;
import dev.statecast.internal.schema.WireType;
import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.Tags;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The columns of one kind of row. */
public final class Layout {
  public final String name;

  /** In the order of their numbers, but for {@link #subclass}. */
  public final Field[] fields;

  /**
   * Of a struct that has subclasses: their union. It is last, as generated code knows only the
   * others.
   */
  public final @Nullable Field subclass;

  public final List<Member> members;
  public final int wordsPerRow;
  public final int objectsPerRow;

  /** 0, 1, 2 and so on: the {@link Rows#stampPlaces} where each field has its own stamp. */
  final int[] indexes;

  private final @Nullable Field[] byNumber;

  /**
   * @param named whether members add their names to the path, which a list's elements do not
   * @param codecs gives the codec for a member and its path
   */
  Layout(
      String name, boolean named, List<Member> numbered, BiFunction<Member, String, Codec> codecs) {
    this.name = name;
    members = new ArrayList<>(numbered);
    members.sort(Comparator.comparing(Layout::isSubclass));
    fields = new Field[members.size()];
    byNumber = new Field[numbered.isEmpty() ? 0 : numbered.get(numbered.size() - 1).number() + 1];
    int words = 0;
    int objects = 0;
    for (int index = 0; index < fields.length; index++) {
      Member member = members.get(index);
      String path = named ? name + "." + member.name() : name;
      int width = member.requireType().words();
      Codec codec = codecs.apply(member, path);
      fields[index] = new Field(member, path, index, width == 0 ? objects++ : words, codec);
      byNumber[member.number()] = fields[index];
      words += width;
    }
    indexes = IntStream.range(0, fields.length).toArray();
    wordsPerRow = words;
    objectsPerRow = objects;
    Field last = fields.length == 0 ? null : fields[fields.length - 1];
    subclass = last != null && isSubclass(last.member) ? last : null;
  }

  private static boolean isSubclass(Member member) {
    return member.name().equals(Member.SUBCLASS)
        && member.requireType().kind() == WireType.Kind.UNION;
  }

  public @Nullable Field byNumber(int number) {
    return number >= 0 && number < byNumber.length ? byNumber[number] : null;
  }

  /** Null also if the tag has another wire type than the field of its number. */
  @Nullable Field byTag(int tag) {
    Field field = byNumber(Tags.number(tag));
    return field != null && field.tag == tag ? field : null;
  }

  /** The field at an index that a peer has sent. */
  public Field require(int index) {
    if (index < 0 || index >= fields.length) {
      throw new MalformedException(name + " has only " + fields.length + " fields");
    }
    return fields[index];
  }
}
