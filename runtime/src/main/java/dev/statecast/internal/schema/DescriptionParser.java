package dev.statecast.internal.schema;

import static dev.statecast.internal.schema.DescriptionException.atLine;
import static dev.statecast.internal.schema.DescriptionException.quote;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the text of a {@link Description}. Blank lines and lines that start with # are skipped. */
public final class DescriptionParser {
  public static final Pattern LINE_END = Pattern.compile("\r\n|\r|\n");
  private static final Pattern SPACES = Pattern.compile("\\s+");
  private static final Pattern DECIMAL = Pattern.compile("[0-9]+(\\.[0-9]+)?");
  private static final int MAX_FIXED_NET_ID = (1 << 19) - 1;

  private record MemberLine(int line, String owner, Member member) {}

  private final Map<String, Declaration> headers = new LinkedHashMap<>();
  private final List<MemberLine> memberLines = new ArrayList<>();
  private final Map<String, Integer> firstLines = new HashMap<>();
  private int line;

  private DescriptionParser() {}

  public static List<Declaration> parse(String text) {
    DescriptionParser parser = new DescriptionParser();
    for (String content : LINE_END.split(text, -1)) {
      parser.line++;
      String trimmed = content.trim();
      if (!trimmed.isEmpty() && !trimmed.startsWith("#")) {
        Deque<String> words = new ArrayDeque<>();
        Collections.addAll(words, SPACES.split(trimmed, -1));
        parser.readLine(words);
      }
    }
    return parser.assemble();
  }

  private void readLine(Deque<String> words) {
    String first = words.remove();
    for (Declaration.Kind kind : Declaration.Kind.values()) {
      if (first.equals(kind.word()) && !words.isEmpty()) {
        readHeader(kind, words.remove(), words);
        return;
      }
    }
    int dot = first.lastIndexOf('.');
    if (dot <= 0 || dot == first.length() - 1 || !"=".equals(words.peek())) {
      throw atLine(line, "expected a declaration or Owner.member = number, not " + quote(first));
    }
    readMember(first.substring(0, dot), first.substring(dot + 1), words);
  }

  private void readHeader(Declaration.Kind kind, String name, Deque<String> words) {
    int number = "=".equals(words.peek()) ? readNumber(words) : 0;
    claim(quote(name), name);
    if (number != 0) {
      claim(kind.word() + " number " + number);
    }
    Attributes attributes = readAttributes(words);
    String netId = attributes.get(Attributes.NET_ID);
    if (netId != null) {
      int fixed = toNumber(netId, MAX_FIXED_NET_ID);
      if (attributes.get(Attributes.REMOVED) == null) {
        claim("fixed NetId " + fixed);
      }
    }
    headers.put(name, new Declaration(kind, name, number, attributes, List.of()));
  }

  private void readMember(String owner, String name, Deque<String> words) {
    int number = readNumber(words);
    claim(quote(owner) + " member " + quote(name), owner, name);
    claim(quote(owner) + " number " + number, owner);
    WireType type = null;
    if (!words.isEmpty() && !words.element().contains("=")) {
      try {
        type = WireType.parse(words.remove());
      } catch (IllegalArgumentException e) {
        throw atLine(line, String.valueOf(e.getMessage()));
      }
    }
    memberLines.add(
        new MemberLine(line, owner, new Member(name, number, type, readAttributes(words))));
  }

  private int readNumber(Deque<String> words) {
    words.remove();
    return toNumber(words.poll(), Member.MAX_NUMBER);
  }

  private int toNumber(@Nullable String word, int max) {
    int number = word != null && word.matches("[0-9]{1,9}") ? Integer.parseInt(word) : 0;
    if (number < 1 || number > max) {
      throw atLine(line, "expected a number from 1 to " + max);
    }
    return number;
  }

  private Attributes readAttributes(Deque<String> words) {
    Map<String, String> values = new HashMap<>();
    for (String word : words) {
      int equals = word.indexOf('=');
      if (equals <= 0 || equals == word.length() - 1) {
        throw atLine(line, "expected key=value, not " + quote(word));
      }
      values.put(word.substring(0, equals), word.substring(equals + 1));
    }
    String precision = values.get(Attributes.PRECISION);
    if (precision != null && !DECIMAL.matcher(precision).matches()) {
      throw atLine(line, "expected a precision such as 0.01, not " + quote(precision));
    }
    return values.isEmpty() ? Attributes.NONE : new Attributes(values);
  }

  /** A quoted name may be cut short, so the names in {@code what} are also given whole. */
  private void claim(String what, String... names) {
    Integer first = firstLines.putIfAbsent(what + " " + String.join(" ", names), line);
    if (first != null) {
      throw new DescriptionException.Clash(line, what, first);
    }
  }

  private List<Declaration> assemble() {
    Map<String, List<Member>> members = new HashMap<>();
    for (MemberLine at : memberLines) {
      Declaration owner = headers.get(at.owner());
      if (owner == null) {
        throw atLine(at.line(), "no line declares " + quote(at.owner()));
      }
      boolean constant = owner.kind() == Declaration.Kind.ENUM;
      if (constant != (at.member().type() == null)) {
        throw atLine(at.line(), constant ? "a constant takes no type" : "the type is missing");
      }
      if (!constant && at.member().number() == Member.NULL_FIELDS_NUMBER) {
        throw atLine(at.line(), "number " + Member.NULL_FIELDS_NUMBER + " is kept for null_fields");
      }
      members.computeIfAbsent(at.owner(), name -> new ArrayList<>()).add(at.member());
    }
    List<Declaration> all = new ArrayList<>(headers.values());
    all.replaceAll(
        each -> each.with(each.attributes(), members.getOrDefault(each.name(), List.of())));
    return all;
  }
}
