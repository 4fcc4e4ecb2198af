package dev.statecast.internal.asset;

import dev.statecast.Assets;
import dev.statecast.internal.wire.Utf8;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;

/** One world's assets and their ids, by their listed class. */
public class AssetTable implements Assets {
  /** For values that belong to no world. */
  public static final AssetTable NONE =
      new AssetTable() {
        @Override
        public <T> Assets add(Class<T> type, Map<String, ? extends T> byId) {
          throw new UnsupportedOperationException(
              "override References.assets, and return what Assets.create has made");
        }
      };

  /** A peer chooses an id's length. */
  private static final int MAX_QUOTED_CHARS = 100;

  private record Kind(Map<String, Object> byId, Map<Object, String> ids) {}

  private final Map<Class<?>, Kind> kinds = new HashMap<>();
  private boolean hasGrown;

  @Override
  public <T> Assets add(Class<T> type, Map<String, ? extends T> byId) {
    byId.forEach(
        (id, asset) -> {
          if (id == null || !Utf8.wellFormed(id).equals(id)) {
            throw new IllegalArgumentException("an asset's id is null, or cannot be UTF-8");
          } else if (!type.isInstance(asset)) {
            throw new IllegalArgumentException(
                "the asset " + quote(id) + " is no " + type.getName());
          }
        });
    Kind kind =
        kinds.computeIfAbsent(type, key -> new Kind(new HashMap<>(), new IdentityHashMap<>()));
    byId.forEach(
        (id, asset) -> {
          kind.byId.put(id, asset);
          kind.ids.putIfAbsent(asset, id);
        });
    hasGrown = true;
    return this;
  }

  /** Throws if the object has none. */
  public String idOf(Class<?> type, Object asset) {
    Kind kind = kinds.get(type);
    String id = kind == null ? null : kind.ids.get(asset);
    if (id == null) {
      throw new IllegalArgumentException(
          "it holds a " + asset.getClass().getName() + " that has no id; " + remedy(type));
    }
    return id;
  }

  /** Throws an {@link UnknownAssetException} if there is none. */
  public Object find(Class<?> type, String id) {
    Kind kind = kinds.get(type);
    Object asset = kind == null ? null : kind.byId.get(id);
    if (asset == null) {
      throw new UnknownAssetException(
          "no " + type.getSimpleName() + " has the id " + quote(id) + " here; " + remedy(type));
    }
    return asset;
  }

  /** Whether assets have been added for the class of this canonical name. */
  public boolean hasClass(String name) {
    return kinds.keySet().stream().anyMatch(type -> name.equals(type.getCanonicalName()));
  }

  /** Whether any have been added since the last call. */
  public boolean takeGrowth() {
    boolean had = hasGrown;
    hasGrown = false;
    return had;
  }

  private static String remedy(Class<?> type) {
    return "add it with assets().add(" + type.getSimpleName() + ".class, ...)";
  }

  private static String quote(String id) {
    String shown = id.length() <= MAX_QUOTED_CHARS ? id : id.substring(0, MAX_QUOTED_CHARS) + "...";
    return '"' + shown.replaceAll("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]", "?") + '"';
  }
}
