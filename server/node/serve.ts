import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import type { Agent } from '../create-agent.ts';
import { closeOnSignal } from './close-on-signal.ts';

export interface ServeOptions {
  /** Default: 8787. Use 0 for any free port. */
  port?: number;
  /** Default: `127.0.0.1`, which other machines cannot reach. */
  hostname?: string;
}

export interface RunningServer {
  url: string;
  /** Stops listening, lets running turns finish, and closes the agent. */
  close: () => Promise<void>;
}

/** Longer than proxies keep an idle connection by default, or they would send a request into one that we are closing. */
const KEEP_ALIVE_MS = 65_000;

/** Serves an agent over HTTP. SIGTERM and SIGINT close it and then end the process, unless the program listens for them itself. */
export async function serve(
  agent: Pick<Agent, 'fetch' | 'close'> & Partial<Pick<Agent, 'maintain'>>,
  { port = 8787, hostname = '127.0.0.1' }: ServeOptions = {},
): Promise<RunningServer> {
  const listener = getRequestListener(
    (request, { incoming }) => agent.fetch(request, { clientAddress: incoming.socket.remoteAddress }),
    { overrideGlobalObjects: false },
  );
  const server = createServer(
    { keepAliveTimeout: KEEP_ALIVE_MS },
    (request, response) => void listener(request, response),
  );
  await once(server.listen(port, hostname), 'listening');
  // What was due when the last process ended must not wait for a request.
  void agent.maintain?.();
  // A TCP server's address is never a pipe's name.
  const address = server.address() as AddressInfo;
  const host = address.family === 'IPv6' ? `[${address.address}]` : address.address;

  async function drain() {
    const closed = once(server.close(), 'close');
    try {
      await agent.close();
    } finally {
      // Streams need a moment to send their last chunk; a reader that has stalled is then cut off.
      const cutOff = setTimeout(() => server.closeAllConnections(), 250);
      await closed;
      clearTimeout(cutOff);
      forgetSignals();
    }
  }
  let draining: Promise<void> | undefined;
  const close = () => (draining ??= drain());
  const forgetSignals = closeOnSignal(close);
  return { url: `http://${host}:${address.port}`, close };
}
