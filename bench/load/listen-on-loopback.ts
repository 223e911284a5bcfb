import { once } from 'node:events';
import type { AddressInfo, Server } from 'node:net';

/** Listens on a free port, and gives the server's address. */
export async function listenOnLoopback(server: Server, backlog?: number): Promise<string> {
  await once(server.listen({ port: 0, host: '127.0.0.1', backlog }), 'listening');
  // A TCP server's address is never a pipe's name.
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}
