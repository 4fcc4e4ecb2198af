package dev.statecast.internal.world;

import dev.statecast.internal.schema.WireNumbers.UpdateField;

/** The forms in which a channel's states travel. */
enum Encoding {
  /** A {@code GameChannelData}, which other languages and other versions of a schema can read. */
  PROTOBUF(UpdateField.DATA),
  /** Runs of actors with a column for each property, between worlds that have the same schema. */
  PACKED(UpdateField.PACKED_DATA);

  /** The version of the packed form, as a greeting names it. */
  static final int PACKED_VERSION = 1;

  /** The field of a channel's update that holds the states. */
  final int field;

  Encoding(int field) {
    this.field = field;
  }

  /** Stands for it in a set of encodings. */
  int bit() {
    return 1 << field;
  }
}
