package dev.statecast.tests.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.InvalidProtocolBufferException;
import dev.statecast.Message;
import dev.statecast.ReplicationException;
import dev.statecast.SaveException;
import dev.statecast.SaveJson;
import dev.statecast.World;
import dev.statecast.processor.lock.LockFile;
import dev.statecast.tests.GameChannelData;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A parser to fuzz: good inputs to start from, and the one exception that a bad one may cause. */
enum Target {
  /** The handshake and the frames that a server reads. */
  SERVER {
    @Override
    List<byte[]> seeds() {
      return conversations(/* toServer= */ true);
    }

    @Override
    boolean takes(byte[] input) {
      return Conversation.tellServer(Pieces.split(input)) > 1;
    }
  },

  /** The handshake and the frames that a client reads. */
  CLIENT {
    @Override
    List<byte[]> seeds() {
      return conversations(/* toServer= */ false);
    }

    @Override
    boolean takes(byte[] input) throws IOException {
      try {
        return Conversation.tellClient(Pieces.split(input)) > 1;
      } catch (ReplicationException e) {
        return false;
      }
    }
  },

  /** A state message, alone or in a channel's data. */
  STATE {
    @Override
    List<byte[]> seeds() {
      FuzzActor actor = new FuzzActor();
      actor.change(actor);
      FuzzActorState state = new FuzzActorState();
      try (World world = new World(Conversation.SCHEMA)) {
        world.spawn(actor);
        FuzzActorReplicator.get().fill(actor, state, world);
      }
      return List.of(state.toByteArray());
    }

    @Override
    boolean takes(byte[] input) {
      boolean asChannelData = merges(new GameChannelData(), input);
      return merges(new FuzzActorState(), input) || asChannelData;
    }
  },

  SAVE {
    @Override
    List<byte[]> seeds() throws IOException {
      return List.of(Pieces.join(SaveBlocks.of(sampleSave())));
    }

    @Override
    boolean takes(byte[] input) throws IOException {
      byte[] save = SaveBlocks.toSave(Pieces.split(input));
      loads(world -> world.load(new ByteArrayInputStream(input)));
      loads(world -> SaveJson.print(new ByteArrayInputStream(save), Writer.nullWriter()));
      return loads(world -> world.load(new ByteArrayInputStream(save)));
    }
  },

  JSON {
    @Override
    List<byte[]> seeds() throws IOException {
      StringBuilder json = new StringBuilder();
      SaveJson.print(new ByteArrayInputStream(sampleSave()), json);
      return List.of(json.toString().getBytes(UTF_8));
    }

    @Override
    boolean takes(byte[] input) throws IOException {
      return loads(world -> world.loadJson(new String(input, UTF_8)));
    }
  },

  LOCK {
    @Override
    List<byte[]> seeds() throws IOException {
      return List.of(
          Files.readAllBytes(Path.of("../processor/src/test/resources/locks/version-1.lock")),
          Files.readAllBytes(Path.of("../sample-game/game.lock")));
    }

    @Override
    boolean takes(byte[] input) {
      try {
        return !LockFile.parse(new String(input, UTF_8)).toString().isEmpty();
      } catch (IllegalArgumentException e) {
        // The processor's jar relocates that class.
        if (!e.getClass().getSimpleName().equals("DescriptionException")) {
          throw e;
        }
        return false;
      }
    }
  };

  private interface Load {
    void into(World world) throws IOException;
  }

  abstract List<byte[]> seeds() throws IOException;

  /** Whether the input was good. Whatever comes out of this is a finding. */
  abstract boolean takes(byte[] input) throws IOException;

  private static List<byte[]> conversations(boolean toServer) {
    return List.of(
        Pieces.join(Conversation.record(toServer, Conversation.SCHEMA)),
        Pieces.join(Conversation.record(toServer, Conversation.OLDER_SCHEMA)));
  }

  private static boolean merges(Message message, byte[] input) {
    try {
      message.mergeFrom(input);
    } catch (InvalidProtocolBufferException e) {
      return false;
    }
    return !message.toString().isEmpty() && message.toByteArray().length > 0;
  }

  private static boolean loads(Load load) throws IOException {
    try (World world = new World(Conversation.SCHEMA)) {
      world.onWarning(warning -> {});
      load.into(world);
      world.tick();
      return true;
    } catch (SaveException e) {
      return false;
    }
  }

  private static byte[] sampleSave() throws IOException {
    try (World world = new World(Conversation.SCHEMA)) {
      FuzzActor parent = new FuzzActor();
      FuzzActor child = new FuzzActor();
      world.spawn(parent);
      world.spawn(child);
      world.setParent(child, parent);
      parent.change(child);
      ByteArrayOutputStream save = new ByteArrayOutputStream();
      world.save(parent, save);
      return save.toByteArray();
    }
  }
}
