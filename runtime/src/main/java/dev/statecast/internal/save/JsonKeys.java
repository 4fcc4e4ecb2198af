package dev.statecast.internal.save;

/** The keys of a save's JSON form. */
final class JsonKeys {
  static final String ACTORS = "actors";
  static final String CHANNELS = "channels";
  static final String CLASSES = "classes";
  static final String GRIDS = "grids";
  static final String HANDOVERS = "handovers";

  static final String ID = "id";
  static final String CLASS = "class";
  static final String PARENT = "parent";
  static final String CELL = "cell";
  static final String DORMANT = "dormant";
  static final String HELD_AS = "heldAs";
  static final String HIDDEN = "hidden";
  static final String IDENTITY = "identity";
  static final String FIRST_VALUES = "firstValues";
  static final String PROPERTIES = "properties";

  static final String NAME = "name";
  static final String TYPE = "type";
  static final String METADATA = "metadata";
  static final String CELL_SIZE = "cellSize";
  static final String MARGIN = "margin";
  static final String GRID = "grid";
  static final String COLUMN = "column";
  static final String ROW = "row";
  static final String NET_ID = "netId";

  private JsonKeys() {}
}
