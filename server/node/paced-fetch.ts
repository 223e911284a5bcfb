import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import type { Socket } from 'node:net';
import { Beat, midText, showText } from '../model/beat.ts';

const readSockets = new Beat();
/** So much at once is a backlog, which would drain by one socket buffer a beat. */
const BACKLOG_BYTES = 32_000;

/**
 * The `fetch` that providers get. A model sends each token in a packet of its own, and waking up for a packet costs many
 * times more than its bytes do. So in the middle of a text, packets are left with the kernel and read once a beat.
 */
export const pacedFetch: typeof fetch = (url, init = {}) => {
  const { method, headers, body, signal } = init;
  if (url instanceof Request || typeof body !== 'string') return fetch(url, init);
  const options = { method, headers: Object.fromEntries(new Headers(headers)), signal: signal ?? undefined };
  return new Promise((resolve, reject) => {
    (String(url).startsWith('https:') ? https : http)
      .request(url, options, (response) => {
        const { statusCode: status = 0, headersDistinct } = response;
        const pairs = Object.entries(headersDistinct).map(([name, values = []]): [string, string] => [
          name,
          values.join(', '),
        ]);
        // Through a promise, since a status that can have no body makes this throw.
        resolve(
          Promise.resolve().then(
            () => new Response(paced(response, options.signal), { status, headers: pairs }),
          ),
        );
      })
      // As `fetch` does, since that is how the SDK knows a failure that is worth another try.
      .on('error', (cause) =>
        reject(signal?.aborted ? signal.reason : new TypeError('fetch failed', { cause })),
      )
      .end(body);
  });
};

function paced(response: IncomingMessage, signal: AbortSignal | undefined): ReadableStream<Uint8Array> {
  // `pause()` goes on reading until a buffer is full, so the socket's handle is told, as Node's own HTTP server does.
  const socket: Socket & { _handle?: { readStart?(): void; readStop?(): void } | null } = response.socket;
  const listen = () => socket._handle?.readStart?.();
  const held: Buffer[] = [];
  let open = true;

  return new ReadableStream({
    start(controller) {
      const handOver = () => open && held.length > 0 && controller.enqueue(Buffer.concat(held.splice(0)));
      function afterRead() {
        const backlog = held.reduce((sum, { length }) => sum + length, 0) > BACKLOG_BYTES;
        handOver();
        if (backlog || response.complete || !signal || !midText.has(signal)) return;
        socket._handle?.readStop?.();
        readSockets.add(listen);
      }
      response.on('data', (bytes: Buffer) => {
        if (held.push(bytes) === 1) whenAllAreRead(afterRead);
      });
      response.on('end', () => {
        handOver();
        if (open) controller.close();
      });
      response.on('error', (cause) => {
        handOver();
        // A moment later, or the reader would lose what has just been handed over.
        setImmediate(() => controller.error(new TypeError('terminated', { cause })));
      });
    },
    cancel() {
      open = false;
      response.destroy();
    },
  });
}

const waiting: (() => void)[] = [];

/** Streams go through each stage of parsing together, and their text is then shown without waiting for another beat. */
function whenAllAreRead(work: () => void): void {
  if (waiting.push(work) > 1) return;
  setImmediate(() => waiting.splice(0).forEach((each) => each()));
  setImmediate(showText.runNow);
}
