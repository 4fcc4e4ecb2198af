package dev.statecast.sample.data;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.RecordComponent;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** Reads and writes the YAML file of a world's templates, which may have 3 million characters. */
public final class DataFile {
  private static final String BUILT_IN = "world.yaml";

  private DataFile() {}

  /** The world that comes with the game. */
  public static GameData builtIn() {
    try (InputStream in = DataFile.class.getResourceAsStream(BUILT_IN)) {
      return read(BUILT_IN, Objects.requireNonNull(in, BUILT_IN));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Reads a file, or throws a {@link DataException}. */
  public static GameData read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return read(file.toString(), in);
    } catch (NoSuchFileException e) {
      throw new DataException(file.toString(), "there is no such file");
    } catch (IOException e) {
      throw new DataException(file.toString(), "cannot be read: " + e);
    }
  }

  private static GameData read(String file, InputStream in) {
    Node root;
    try {
      root = new Yaml().compose(new UnicodeReader(in));
    } catch (MarkedYAMLException e) {
      Mark start = e.getContextMark();
      String context =
          start == null ? "" : " (" + e.getContext() + " from line " + (start.getLine() + 1) + ")";
      throw new DataException(e.getProblemMark(), file, e.getProblem() + context);
    } catch (YAMLException e) {
      boolean isEncoding = e.getCause() instanceof CharacterCodingException;
      throw new DataException(file, isEncoding ? "save it as UTF-8" : "" + e.getMessage());
    }
    if (root == null) {
      throw new DataException(file, "the file is empty");
    }
    return new DataReader(new Entry(file, "the file", root)).read();
  }

  /** The text of a file that reads back as the same templates. It has no comments. */
  public static String write(GameData data) {
    DumperOptions options = new DumperOptions();
    options.setWidth(120);
    return new Yaml(options).dump(plain(data));
  }

  /** A template as the maps, lists and scalars that YAML knows. */
  private static Object plain(Object value) {
    if (value instanceof Record template) {
      return plain(componentsOf(template));
    } else if (value instanceof Map<?, ?> map) {
      Map<Object, Object> copy = new LinkedHashMap<>();
      map.forEach((key, element) -> copy.put(key, plain(element)));
      return copy;
    } else if (value instanceof List<?> list) {
      return new ArrayList<>(list.stream().map(DataFile::plain).toList());
    } else if (value instanceof Enum<?> constant) {
      return Names.key(constant.name());
    }
    return value instanceof Float metres ? Math.round(metres) : value;
  }

  private static Map<String, Object> componentsOf(Record template) {
    Map<String, Object> components = new LinkedHashMap<>();
    for (RecordComponent component : template.getClass().getRecordComponents()) {
      try {
        // Java keeps the word "class" for itself.
        String key = component.getName().replace("profession", "class");
        components.put(key, component.getAccessor().invoke(template));
      } catch (ReflectiveOperationException e) {
        throw new LinkageError("cannot read " + component, e);
      }
    }
    components.remove("name"); // It is the key that the template stands under.
    components.values().removeIf(Objects::isNull);
    return components;
  }
}
