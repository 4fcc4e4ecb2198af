package dev.statecast.internal.save;

import static dev.statecast.internal.save.JsonKeys.CELL;
import static dev.statecast.internal.save.JsonKeys.CELL_SIZE;
import static dev.statecast.internal.save.JsonKeys.CHANNELS;
import static dev.statecast.internal.save.JsonKeys.COLUMN;
import static dev.statecast.internal.save.JsonKeys.DORMANT;
import static dev.statecast.internal.save.JsonKeys.GRID;
import static dev.statecast.internal.save.JsonKeys.GRIDS;
import static dev.statecast.internal.save.JsonKeys.HELD_AS;
import static dev.statecast.internal.save.JsonKeys.HIDDEN;
import static dev.statecast.internal.save.JsonKeys.IDENTITY;
import static dev.statecast.internal.save.JsonKeys.MARGIN;
import static dev.statecast.internal.save.JsonKeys.METADATA;
import static dev.statecast.internal.save.JsonKeys.NAME;
import static dev.statecast.internal.save.JsonKeys.ROW;
import static dev.statecast.internal.save.JsonKeys.TYPE;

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
    listsChannels = document.optional(CHANNELS) != null;
    for (JsonValue channel : elements(document, CHANNELS)) {
      if (!places.add(checked(channel, JsonHeaders::channel))) {
        throw channel.error("another channel has this name");
      }
    }
    for (JsonValue json : elements(document, GRIDS)) {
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
    JsonValue dormant = actor.optional(DORMANT);
    JsonValue identity = actor.optional(IDENTITY);
    return new ActorHeader(
        secrecy(actor.optional(HELD_AS)),
        secrecy(actor.optional(HIDDEN)),
        dormant == null ? null : dormant.bool(),
        placement(actor, isRoot),
        identity == null
            ? null
            : checked(identity, json -> ActorIdentity.read(WireReader.of(json.base64()))));
  }

  private @Nullable Placement placement(JsonValue actor, boolean isRoot) {
    JsonValue cell = actor.optional(CELL);
    JsonValue given = cell != null ? cell : actor.optional(CHANNELS);
    if (given == null) {
      return null;
    } else if (!isRoot) {
      throw given.error("an actor with a parent is where its parent is");
    }
    List<ChannelInfo> channels = new ArrayList<>();
    for (JsonValue name : elements(actor, CHANNELS)) {
      channels.add(checked(name, this::named));
    }
    if (cell == null) {
      return new Placement(channels, null, 0, 0);
    }
    cell.allowOnly(GRID, COLUMN, ROW);
    GridInfo grid = grids.get(cell.require(GRID).string());
    if (grid == null) {
      throw cell.require(GRID).error("\"" + GRIDS + "\" has no grid of this name");
    }
    return new Placement(channels, grid, index(cell.require(COLUMN)), index(cell.require(ROW)));
  }

  /** Where the text lists its channels, any other name is a typing mistake. */
  private ChannelInfo named(JsonValue json) {
    String name = json.string();
    if (places.add(new ChannelInfo(name, "", Map.of()))
        && listsChannels
        && !name.equals("global")) {
      throw json.error("the text's \"" + CHANNELS + "\" has no channel of this name");
    }
    return places.channel(name);
  }

  private static int index(JsonValue json) {
    return (int) json.integer(Integer.MIN_VALUE, Integer.MAX_VALUE);
  }

  private static ChannelInfo channel(JsonValue json) {
    json.allowOnly(NAME, TYPE, METADATA);
    JsonValue type = json.optional(TYPE);
    JsonValue given = json.optional(METADATA);
    Map<String, String> metadata = new TreeMap<>();
    if (given != null) {
      given.members().forEach((key, value) -> metadata.put(key, value.string()));
    }
    return new ChannelInfo(
        json.require(NAME).string(), type == null ? "" : type.string(), metadata);
  }

  private static GridInfo grid(JsonValue json) {
    json.allowOnly(NAME, CELL_SIZE, MARGIN);
    double cellSize = Double.longBitsToDouble(json.require(CELL_SIZE).doubleBits());
    JsonValue margin = json.optional(MARGIN);
    return new GridInfo(
        json.require(NAME).string(),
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
