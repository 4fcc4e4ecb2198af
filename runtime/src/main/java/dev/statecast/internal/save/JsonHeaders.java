package dev.statecast.internal.save;

import dev.statecast.annotations.Condition;
import dev.statecast.internal.channel.ChannelInfo;
import dev.statecast.internal.identity.ActorIdentity;
import dev.statecast.internal.json.JsonValue;
import dev.statecast.internal.placement.Placement;
import dev.statecast.internal.placement.Placement.GridInfo;
import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.WireReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads a JSON text's channels and grids, and each actor's {@link ActorHeader}. */
final class JsonHeaders {
  final PlacementTable places = new PlacementTable();

  private final Map<String, GridInfo> grids = new HashMap<>();
  private final boolean listsChannels;

  JsonHeaders(JsonValue document) {
    listsChannels = document.optional(JsonKeys.CHANNELS) != null;
    for (JsonValue channel : elements(document, JsonKeys.CHANNELS)) {
      if (!places.add(checked(channel, JsonHeaders::channel))) {
        throw channel.error("another channel has this name");
      }
    }
    for (JsonValue json : elements(document, JsonKeys.GRIDS)) {
      GridInfo grid = checked(json, JsonHeaders::grid);
      if (!places.add(grid)) {
        throw json.error("another grid has this name");
      }
      grids.put(grid.name(), grid);
    }
  }

  /** Reads a value, and gives a refusal its line and column. */
  static <T> T checked(JsonValue json, Function<JsonValue, T> reader) {
    try {
      return reader.apply(json);
    } catch (IllegalArgumentException | MalformedException e) {
      throw json.error(String.valueOf(e.getMessage()));
    }
  }

  ActorHeader of(JsonValue actor, boolean isRoot) {
    JsonValue dormant = actor.optional(JsonKeys.DORMANT);
    JsonValue identity = actor.optional(JsonKeys.IDENTITY);
    return new ActorHeader(
        secrecy(actor.optional(JsonKeys.HELD_AS)),
        secrecy(actor.optional(JsonKeys.HIDDEN)),
        dormant == null ? null : dormant.bool(),
        placement(actor, isRoot),
        identity == null
            ? null
            : checked(identity, json -> ActorIdentity.read(WireReader.of(json.base64()))));
  }

  private @Nullable Placement placement(JsonValue actor, boolean isRoot) {
    JsonValue cell = actor.optional(JsonKeys.CELL);
    JsonValue given = cell != null ? cell : actor.optional(JsonKeys.CHANNELS);
    if (given == null) {
      return null;
    } else if (!isRoot) {
      throw given.error("an actor with a parent is where its parent is");
    }
    List<ChannelInfo> channels = new ArrayList<>();
    for (JsonValue name : elements(actor, JsonKeys.CHANNELS)) {
      channels.add(checked(name, this::named));
    }
    if (cell == null) {
      return new Placement(channels, null, 0, 0);
    }
    cell.allowOnly(JsonKeys.GRID, JsonKeys.COLUMN, JsonKeys.ROW);
    GridInfo grid = grids.get(cell.require(JsonKeys.GRID).string());
    if (grid == null) {
      throw cell.require(JsonKeys.GRID)
          .error("\"" + JsonKeys.GRIDS + "\" has no grid of this name");
    }
    return new Placement(
        channels, grid, index(cell.require(JsonKeys.COLUMN)), index(cell.require(JsonKeys.ROW)));
  }

  /** Where the text lists its channels, any other name is a typing mistake. */
  private ChannelInfo named(JsonValue json) {
    String name = json.string();
    if (places.add(new ChannelInfo(name, "", Map.of()))
        && listsChannels
        && !name.equals("global")) {
      throw json.error("the text's \"" + JsonKeys.CHANNELS + "\" has no channel of this name");
    }
    return places.channel(name);
  }

  private static int index(JsonValue json) {
    return (int) json.integer(Integer.MIN_VALUE, Integer.MAX_VALUE);
  }

  private static ChannelInfo channel(JsonValue json) {
    json.allowOnly(JsonKeys.NAME, JsonKeys.TYPE, JsonKeys.METADATA);
    JsonValue type = json.optional(JsonKeys.TYPE);
    JsonValue given = json.optional(JsonKeys.METADATA);
    Map<String, String> metadata = new TreeMap<>();
    if (given != null) {
      given.members().forEach((key, value) -> metadata.put(key, value.string()));
    }
    return new ChannelInfo(
        json.require(JsonKeys.NAME).string(), type == null ? "" : type.string(), metadata);
  }

  private static GridInfo grid(JsonValue json) {
    json.allowOnly(JsonKeys.NAME, JsonKeys.CELL_SIZE, JsonKeys.MARGIN);
    double cellSize = Double.longBitsToDouble(json.require(JsonKeys.CELL_SIZE).doubleBits());
    JsonValue margin = json.optional(JsonKeys.MARGIN);
    return new GridInfo(
        json.require(JsonKeys.NAME).string(),
        cellSize,
        margin == null
            ? GridInfo.defaultMargin(cellSize)
            : Double.longBitsToDouble(margin.doubleBits()));
  }

  private static @Nullable Condition secrecy(@Nullable JsonValue json) {
    if (json == null) {
      return null;
    } else if (!List.of("OWNER_ONLY", "SERVER_ONLY").contains(json.string())) {
      throw json.error("expected \"OWNER_ONLY\" or \"SERVER_ONLY\"");
    }
    return Condition.valueOf(json.string());
  }

  private static List<JsonValue> elements(JsonValue object, String key) {
    JsonValue array = object.optional(key);
    return array == null ? List.of() : array.elements();
  }
}
