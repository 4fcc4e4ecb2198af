// A Colyseus server and client that play a recording of the Java workload (see Recording.java).
import { Decoder, Encoder } from "@colyseus/schema";
import { define } from "./schemas.js";

export class Game {
  constructor(recording, precision) {
    const { Character, Room } = define(precision);
    // Room for the whole world, so that the encoder never has to start again.
    Encoder.BUFFER_SIZE = 4096 + 128 * recording.characters.length;
    const room = new Room();
    this.encoder = new Encoder(room);
    this.characters = recording.characters.map((values) => new Character().assign(values));
    this.characters.forEach((character) => room.characters.push(character));
    this.client = new Room();
    this.decoder = new Decoder(this.client);
    this.frames = recording.frames.map(({ movers, places, hurt, healths }) => ({
      movers: Int32Array.from(movers),
      places: Float32Array.from(places),
      hurt: Int32Array.from(hurt),
      healths: Int32Array.from(healths),
    }));
    this.played = 0;
  }

  /** The whole world, as a joiner gets it. */
  encodeAll() {
    const bytes = this.encoder.encodeAll();
    this.encoder.discardChanges();
    return bytes;
  }

  /** Makes the next frame's changes and encodes them. The setters track changes, so they count. */
  send() {
    const { movers, places, hurt, healths } = this.frames[this.played++ % this.frames.length];
    for (let i = 0; i < movers.length; i++) {
      const mover = this.characters[movers[i]];
      mover.x = places[3 * i];
      mover.z = places[3 * i + 1];
      mover.yaw = places[3 * i + 2];
    }
    for (let i = 0; i < hurt.length; i++) {
      this.characters[hurt[i]].health = healths[i];
    }
    const bytes = this.encoder.encode();
    this.encoder.discardChanges();
    return bytes;
  }

  receive(bytes) {
    this.decoder.decode(bytes);
  }
}
