import { setTimeout as sleep } from 'node:timers/promises';
import { median, printTable } from './load/figures.ts';
import { holdLoad, type Load } from './load/hold-load.ts';
import { sideBySide } from './load/side-by-side.ts';
import type { ServerName } from './load/start-server.ts';
import { withWarmServer } from './load/with-warm-server.ts';

const OURS: ServerName[] = ['deskhand', 'deskhand, own model'];
const PEERS: ServerName[] = ['langchain', 'streamText'];

/** CPU time per turn and added delay, for Deskhand and its peers in turn. */
export async function compareServers(): Promise<void> {
  const loads: [string, Load & { tools?: number }][] = [
    ['100 tokens a second', { streams: 40, perSecond: 100, rounds: 3 }],
    ['30 tokens a second', { streams: 40, perSecond: 30, rounds: 2 }],
    [
      '50 earlier turns and 50 tools',
      { streams: 40, perSecond: 100, rounds: 3, earlierTurns: 50, tools: 50 },
    ],
  ];
  for (const [title, load] of loads) {
    const results = await sideBySide(['pipe', ...OURS], PEERS, 'cpuMs', (name) =>
      withWarmServer(name, load, (servers) => holdLoad(servers, load)),
    );
    printTable(
      `One tool call, then 300 tokens, 40 turns at once: ${title}`,
      results.map(({ name, ratio, medians: { cpuMs, firstTokenMs, tokenDelayMs } }) => ({
        Server: name,
        'CPU ms per turn': cpuMs,
        'To the faster peer': ratio,
        'First token, p95 ms': firstTokenMs,
        'Later tokens, p95 ms': tokenDelayMs,
      })),
    );
  }
}

const MOST_DELAY_MS = 100;

/** Raises the load by a fifth at a time, until first or later tokens are too late twice in a row. */
export async function compareCapacity(): Promise<void> {
  const results = [];
  for (const name of ['deskhand', 'streamText'] as const) {
    const base = { streams: 40, perSecond: 100, rounds: 2 };
    const result = await withWarmServer(
      name,
      base,
      async (servers) => {
        const [server] = servers;
        const bytes = [];
        for (let round = 0; round < 3; round++) {
          const idle = await server.usage('memory');
          const load = holdLoad(servers, { ...base, rounds: 1 });
          await sleep(4500);
          bytes.push(((await server.usage('memory')).liveBytes - idle.liveBytes) / base.streams);
          await load;
        }

        let held = 0;
        for (let streams = 30, misses = 0; misses < 2;) {
          const { firstTokenMs, tokenDelayMs } = await holdLoad(servers, { ...base, streams });
          if (Math.max(firstTokenMs, tokenDelayMs) >= MOST_DELAY_MS) misses++;
          else [held, streams, misses] = [streams, Math.round(streams * 1.2), 0];
        }
        return { held, bytes: median(bytes) };
      },
      { BENCH_CORE: 'one' },
    );
    results.push({ name, ...result });
  }
  const stock = results.at(-1)?.held ?? 0;
  printTable(
    `Streams that one core holds with p95 delay under ${MOST_DELAY_MS} ms`,
    results.map(({ name, held, bytes }) => ({
      Server: name,
      Streams: held,
      'To the stock route': held / stock,
      'KB per stream': bytes / 1000,
    })),
  );
}
