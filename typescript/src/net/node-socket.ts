import { WebSocket } from "ws";
import { TEXT_MESSAGE, tooLarge, type Transport } from "./link.js";

/** How long a closing link may keep the process alive. */
const CLOSE_MILLIS = 2000;

/** Node 20 has no WebSocket, and that of later versions takes in a message of any size. */
export const webSocket: Transport = (address, listener) => {
  const socket = new WebSocket(address, {
    maxPayload: listener.maxMessageBytes,
    // As in a browser, so that code which awaits a frame's promise runs before the next frame.
    allowSynchronousEvents: false,
  });
  socket.on("open", () => listener.opened());
  socket.on("message", (data, isBinary) => {
    if (isBinary) {
      listener.received(data as Uint8Array);
    } else {
      listener.refused(TEXT_MESSAGE);
    }
  });
  socket.on("error", ({ code, message }: NodeJS.ErrnoException) => {
    if (code === "WS_ERR_UNSUPPORTED_MESSAGE_LENGTH") {
      listener.refused(tooLarge(listener.maxMessageBytes));
    } else if (code?.startsWith("WS_ERR_")) {
      listener.refused(message);
    } else {
      listener.lost(`the link to ${address.host} failed: ${message || (code ?? "")}`);
    }
  });
  socket.on("close", (code) => listener.lost(`the link ended with code ${code}`));
  return {
    send: (message) => socket.send(message),
    queuedBytes: () => socket.bufferedAmount,
    close() {
      socket.close();
      setTimeout(() => socket.terminate(), CLOSE_MILLIS).unref();
    },
  };
};
