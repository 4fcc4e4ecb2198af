import { DELIMITED, type Input, Output, tagOf, VARINT } from "../wire.js";

export const FrameField = {
  TICK: 1,
  UPDATES: 2,
  CALLS: 3,
  TIME: 4,
  ACK: 6,
  PING: 7,
  ECHO: 8,
  HELD: 9,
  WAITED: 12,
  LATE: 13,
} as const;

export const CallKind = {
  EVENT: 0,
  RPC: 1,
  RESULT: 2,
  FAILURE: 3,
  SUBSCRIBE: 4,
  UNSUBSCRIBE: 5,
  RETURN: 7,
} as const;

const CallField = { KIND: 1, NUMBER: 2, NET_ID: 3, REQUEST: 4, VALUES: 5, TEXT: 6, SEQUENCE: 11 };

const MAX_TEXT_BYTES = 4096;
/** Each may be two bytes on the wire, and is hundreds on the heap. */
const MAX_PARTS = 1 << 20;

/** The repeated numbers of an update, by their fields. */
const UPDATE_LISTS = new Map([
  [2, "left"],
  [3, "destroyed"],
  [4, "entered"],
  [5, "enteredClasses"],
  [7, "children"],
  [8, "parents"],
] as const);

const CHANNEL_TAG = tagOf(1, VARINT);
const DATA_TAG = tagOf(6, DELIMITED);

export class ChannelUpdate {
  channel = 0;
  readonly left: number[] = [];
  readonly destroyed: number[] = [];
  readonly entered: number[] = [];
  readonly enteredClasses: number[] = [];
  readonly children: number[] = [];
  readonly parents: number[] = [];
  /** Where in the frame its `data` is. That can be read only once all actors have entered. */
  readonly states: number[] = [];
}

export class Call {
  kind = 0;
  number = 0;
  netId = 0;
  /** Pairs a call with its answer; 0 if none is wanted. */
  request = 0;
  values: Uint8Array = new Uint8Array();
  text = "";
  /** Its number among the calls that a lender passes on. In a return: the first that was not run. */
  sequence = 0;
}

/** A call to send, with what its values take of the server's heap. */
export type OutgoingCall = Partial<Call> & { readonly heapBytes?: number };

/** What the server sends in one tick. With no tick, it is a heartbeat. Times are microseconds. */
export class Frame {
  tick: number | undefined;
  time: number | undefined;
  echo: number | undefined;
  ack = 0;
  isPing = false;
  held = 0;
  waited = 0;
  late = 0;
  readonly updates: ChannelUpdate[] = [];
  readonly calls: Call[] = [];
}

/** The fields of a frame that are counts. */
const FRAME_COUNTS = new Map<number, "tick" | "time" | "ack" | "echo" | "held" | "waited" | "late">(
  [
    [tagOf(FrameField.TICK, VARINT), "tick"],
    [tagOf(FrameField.TIME, VARINT), "time"],
    [tagOf(FrameField.ACK, VARINT), "ack"],
    [tagOf(FrameField.ECHO, VARINT), "echo"],
    [tagOf(FrameField.HELD, VARINT), "held"],
    [tagOf(FrameField.WAITED, VARINT), "waited"],
    [tagOf(FrameField.LATE, VARINT), "late"],
  ],
);

export function readFrame(input: Input): Frame {
  const frame = new Frame();
  while (input.hasMore(input.len)) {
    const tag = input.uint32();
    const count = FRAME_COUNTS.get(tag);
    if (count !== undefined) {
      frame[count] = input.count();
    } else if (tag === tagOf(FrameField.PING, VARINT)) {
      frame.isPing = input.bool();
    } else if (tag === tagOf(FrameField.UPDATES, DELIMITED)) {
      frame.updates.push(readUpdate(input));
    } else if (tag === tagOf(FrameField.CALLS, DELIMITED)) {
      frame.calls.push(readCall(input));
    } else {
      input.skipField(tag);
    }
    if (frame.updates.length + frame.calls.length > MAX_PARTS) {
      throw new Error(`a frame has more than ${MAX_PARTS} updates and calls`);
    }
  }
  return frame;
}

function readUpdate(input: Input): ChannelUpdate {
  const update = new ChannelUpdate();
  for (const end = input.enter(); input.hasMore(end);) {
    const tag = input.uint32();
    const list = UPDATE_LISTS.get((tag >>> 3) as never);
    if (list !== undefined) {
      input.numbers(tag, update[list]);
    } else if (tag === CHANNEL_TAG) {
      update.channel = input.uint32();
    } else {
      if (tag === DATA_TAG) {
        update.states.push(input.pos);
      }
      input.skipField(tag);
    }
  }
  return update;
}

function readCall(input: Input): Call {
  const call = new Call();
  for (const end = input.enter(); input.hasMore(end);) {
    const tag = input.uint32();
    switch (tag) {
      case tagOf(CallField.KIND, VARINT):
        call.kind = input.uint32();
        break;
      case tagOf(CallField.NUMBER, VARINT):
        call.number = input.uint32();
        break;
      case tagOf(CallField.NET_ID, VARINT):
        call.netId = input.uint32();
        break;
      case tagOf(CallField.REQUEST, VARINT):
        call.request = input.uint32();
        break;
      case tagOf(CallField.SEQUENCE, VARINT):
        call.sequence = input.count();
        break;
      case tagOf(CallField.VALUES, DELIMITED):
        call.values = input.bytes();
        break;
      case tagOf(CallField.TEXT, DELIMITED):
        call.text = input.atMost(MAX_TEXT_BYTES, "a call's text").string();
        break;
      default:
        input.skipField(tag);
    }
  }
  return call;
}

/** The call as a field of a frame. */
export function encodeCall(call: Partial<Call>): Uint8Array {
  return new Output()
    .field(FrameField.CALLS, DELIMITED)
    .fork()
    .numberField(CallField.KIND, call.kind ?? 0)
    .numberField(CallField.NUMBER, call.number ?? 0)
    .numberField(CallField.NET_ID, call.netId ?? 0)
    .numberField(CallField.REQUEST, call.request ?? 0)
    .bytesField(CallField.VALUES, call.values ?? new Uint8Array())
    .stringField(CallField.TEXT, call.text ?? "")
    .numberField(CallField.SEQUENCE, call.sequence ?? 0)
    .join()
    .finish();
}
