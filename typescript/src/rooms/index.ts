export { type Refusal, RoomError } from "./room-error.js";
export type { JoinedRoom, LeaveReason } from "./joined-room.js";
export { RoomClient, type RoomInfo, type RoomOptions } from "./room-client.js";
