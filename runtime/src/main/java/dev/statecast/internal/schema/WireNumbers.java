package dev.statecast.internal.schema;

/**
 * The protobuf numbers that are the same in every schema. The runtime reads and writes by them, and
 * the processor puts them in the {@code .proto} file. Released peers use them, so none may change.
 */
public final class WireNumbers {
  private WireNumbers() {}

  /** The fields of a {@code Greeting}: a hello, a welcome or a goodbye. */
  public interface GreetingField {
    int CLOSE_REASON = 1;
    int FINGERPRINT = 2;
    int CONNECTION_ID = 3;
    int ASSIGNED_ID = 4;
    int MAX_FRAME_BYTES = 5;
    int LOCKED = 6;
    int DESCRIPTION = 7;
    int MORE_CONNECTION_IDS = 8;
    int ACCEPTED = 9;
    int TOKEN = 10;
    int MESSAGES_PER_SECOND = 11;
    int RESUME_TOKEN = 12;
    int GRACE_MILLIS = 13;
    int ATTEMPT = 14;
    int ACK = 15;
    int CREDENTIALS = 20;
    int BYTES_PER_SECOND = 32;
    int CALLS_PER_FRAME = 33;
    int MAX_HELD_BYTES = 34;

    /** Not 21: a released listener answers any version there with its own, version 1. */
    int PACKED_VERSION = 35;
  }

  /** The fields of a greeting's {@code Credentials}; the last two are those of a server in it. */
  public interface CredentialsField {
    int PROOF = 1;
    int PLAN = 2;
    int INCARNATION = 3;
    int KEY = 4;
    int SERVERS = 5;
    int NO_REJOIN = 6;
    int SERVER_ID = 1;
    int SERVER_ADDRESS = 2;
  }

  /** The fields of a {@code Frame}. */
  public interface FrameField {
    int TICK = 1;
    int UPDATES = 2;
    int CALLS = 3;
    int TIME = 4;
    int BASE = 5;
    int ACK = 6;
    int PING = 7;
    int ECHO = 8;
    int HELD = 9;
    int INPUTS = 10;
    int STEP_REPORT = 11;
    int WAITED = 12;
    int LATE = 13;
    int MATCH = 14;
  }

  /** The fields of a frame's {@code Inputs}. */
  public interface InputsField {
    int FIRST_STEP = 1;
    int STEP_COUNT = 2;
    int VIEW_TIME = 3;
    int VIEW_STEPS = 4;
    int DELAYS = 5;
    int WATCHED = 6;
    int TRACKS = 7;
    int SAME_WATCHED = 8;
  }

  /** The fields of an {@code InputTrack}. */
  public interface TrackField {
    int NET_ID = 1;
    int EPOCH = 2;
    int METHOD = 3;
    int SKIPPED = 4;
    int REPEATS = 5;
    int VALUES = 6;
  }

  /** The fields of a frame's {@code StepReport}. */
  public interface ReportField {
    int STEP = 1;
    int RATE = 2;
    int LAST_INPUT = 3;
    int BUFFERED = 4;
    int WANTED = 5;
    int DRIVEN = 6;
    int FOLLOWED = 7;
    int SPAWNS = 8;
    int EXACT = 9;
    int SAME_FOLLOWED = 10;
  }

  /** The fields of a report's {@code Driven}. */
  public interface DrivenField {
    int NET_ID = 1;
    int EPOCH = 2;
    int LAST_INPUT = 3;
    int STEP = 4;
    int STALE = 5;
  }

  /** The fields of a report's {@code Exact}. */
  public interface ExactField {
    int NET_ID = 1;
    int LAYER = 2;
    int STATE = 3;
  }

  /** The fields of a {@code ChannelUpdate}. */
  public interface UpdateField {
    int CHANNEL = 1;
    int LEFT = 2;
    int DESTROYED = 3;
    int ENTERED = 4;
    int ENTERED_CLASSES = 5;
    int DATA = 6;
    int CHILDREN = 7;
    int PARENTS = 8;
    int OWNER_ONLY = 9;
    int DELTAS = 14;
    int PACKED_DATA = 15;
  }

  /** The fields of a tracker's {@code GameChannelData}, which are above any class's number. */
  public interface ChannelDataField {
    int FRAME = 20_000;
    int WELCOME = 20_001;
  }

  /** The fields of a {@code Call}. */
  public interface CallField {
    int KIND = 1;
    int NUMBER = 2;
    int NET_ID = 3;
    int REQUEST = 4;
    int VALUES = 5;
    int TEXT = 6;
    int SERIAL = 7;
    int PREVIOUS = 8;
    int CALLER = 9;
    int TRAIL = 10;
    int SEQUENCE = 11;
  }

  /** The fields of a list's message. */
  public interface ListField {
    int SIZE = 1;
    int COMPLETE = 2;
    int INDEXES = 3;
    int VALUES = 4;
    int NULLS = 5;
  }

  /** The fields of a map's or a set's message. */
  public interface MapField {
    int COMPLETE = 1;
    int ENTRIES = 2;
  }

  /** The fields of an entry of a map or a set. A layer's entry has only the first two. */
  public interface EntryField {
    int KEY = 1;
    int VALUE = 2;
    int REMOVED = 3;
    int APPENDED = 4;
    int PLACE = 5;
  }
}
