import type { Server } from 'node:http';
import { listenOnLoopback } from './listen-on-loopback.ts';

export interface Usage {
  cpuMs: number;
  /** Heap and buffers that are in use, after a full collection. */
  liveBytes?: number;
  residentBytes?: number;
}

/** Tells the benchmark where this server is, and answers its questions about CPU time and memory. */
export function reportToParent(url: string): void {
  process.on('message', (question) => {
    const { user, system } = process.cpuUsage();
    if (question === 'memory') globalThis.gc?.();
    const { heapUsed, external, rss } = process.memoryUsage();
    process.send?.({
      cpuMs: (user + system) / 1000,
      liveBytes: heapUsed + external,
      residentBytes: rss,
    } satisfies Usage);
  });
  process.on('disconnect', () => process.exit());
  process.send?.(url);
}

export function listen(server: Server): void {
  server.keepAliveTimeout = 600_000;
  void listenOnLoopback(server).then(reportToParent);
}
