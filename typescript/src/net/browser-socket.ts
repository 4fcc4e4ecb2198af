import { TEXT_MESSAGE, type Transport } from "./link.js";

export const webSocket: Transport = (address, listener) => {
  const socket = new WebSocket(address);
  let hasOpened = false;
  socket.binaryType = "arraybuffer";
  socket.onopen = () => {
    hasOpened = true;
    listener.opened();
  };
  socket.onmessage = ({ data }) => {
    if (data instanceof ArrayBuffer) {
      listener.received(new Uint8Array(data));
    } else {
      listener.refused(TEXT_MESSAGE);
    }
  };
  // A browser tells a page no more of a failure, but prints the cause in its console.
  socket.onclose = ({ code }) =>
    listener.lost(hasOpened ? `the link ended with code ${code}` : `cannot reach ${address.host}`);
  return {
    send: (message) => socket.send(message as Uint8Array<ArrayBuffer>),
    queuedBytes: () => socket.bufferedAmount,
    close: () => socket.close(),
  };
};
