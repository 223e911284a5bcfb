import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { defineTool } from 'deskhand';
import { mockAgent, scriptedModel } from 'deskhand/mock';
import { memoryStore, offlineModel } from 'deskhand/server';
import { setupServer } from 'msw/node';
import { z } from 'zod';
import { offeredTools } from '../server/gateway/offer.ts';
import { toUser } from '../server/identity/user.ts';
import { newReply } from '../server/record/message.ts';
import { createRuntime } from '../server/runtime.ts';
import type { Turn } from '../server/turn/turn.ts';
import { median, percentile, printTable } from './load/figures.ts';
import { startProvider } from './load/provider.ts';
import { chatBody, runTurn, TIMED_DELTAS, tokenOf } from './load/run-turn.ts';
import { type RunningServer, startServer } from './load/start-server.ts';
import { toolSpecs } from './load/workload.ts';
import type { ChatName } from './pages/open-chat.ts';
import { openPanelMs } from './pages/open-panel.ts';

async function time(runs: number, work: (run: number) => unknown): Promise<number[]> {
  const times = [];
  for (let run = 0; run < runs; run++) {
    const start = performance.now();
    await work(run);
    times.push(performance.now() - start);
  }
  return times;
}

const toolsOf = (count: number) =>
  toolSpecs(count).map((spec) =>
    defineTool({ ...spec, kind: 'read', input: z.object({ orderId: z.string() }), execute: () => null }),
  );

async function withServer(env: Record<string, number>, measure: (server: RunningServer) => Promise<number>) {
  const provider = await startProvider({ deltas: TIMED_DELTAS, perSecond: 1e9, callsTool: false });
  const server = await startServer('deskhand', { BENCH_PROVIDER: provider.url, ...env });
  return measure(server).finally(async () => {
    await server.close();
    provider.close();
  });
}

const turnMs = async ({ url }: RunningServer) => median(await time(60, (run) => runTurn(url, run % 10, 0)));

async function getMs({ url }: RunningServer, path: string) {
  const headers = { authorization: `Bearer ${await tokenOf(0)}` };
  return median(
    await time(
      60,
      async () =>
        (await (await fetch(url + path, { headers })).json()).error &&
        Promise.reject(new Error(`${path} was refused.`)),
    ),
  );
}

/** The words of each request fit a fifth of the tools, which is more than real ones do. */
async function chooseMs(count: number) {
  const logger = { warn() {}, error() {} };
  const runtime = createRuntime({
    model: offlineModel(),
    store: memoryStore(),
    secret: '',
    tools: toolsOf(count),
    logger,
  });
  const user = toUser({ id: 'customer' });
  const catalog = await runtime.catalogFor({ user, conversationId: '', context: {} });
  const times = await time(600, (run) => {
    const history = [
      {
        role: 'user',
        text: `Could you compare my ${['invoice', 'gift', 'warranty'][run % 3]} with the one from May?`,
      },
    ];
    // Only these parts of a turn decide the offer.
    offeredTools({
      runtime,
      user,
      catalog,
      history,
      reply: newReply(1, {}),
      browserTools: [],
      toolsOff: new Set(),
    } as unknown as Turn);
  });
  return percentile(times.slice(100), 0.95);
}

function cliMs(count: number) {
  const cache = join(import.meta.dirname, '../.data');
  mkdirSync(cache, { recursive: true });
  const cwd = mkdtempSync(join(cache, 'bench-'));
  const tools = toolSpecs(count).map((spec) => ({
    ...spec,
    kind: 'read',
    runs: 'browser',
    input: { type: 'object' },
  }));
  writeFileSync(join(cwd, 'deskhand.config.js'), `export default { tools: ${JSON.stringify(tools)} }`);
  const args = ['--conditions=deskhand-source', join(import.meta.dirname, '../src/cli/bin.ts'), 'tools'];
  return time(3, () => execFileSync(process.execPath, args, { cwd, stdio: 'pipe' }))
    .then(median)
    .finally(() => rmSync(cwd, { recursive: true }));
}

async function mockMs(words: number) {
  const mock = mockAgent({ model: scriptedModel(Array.from({ length: 20 }, () => 'word '.repeat(words))) });
  const network = setupServer(...mock.handlers);
  network.listen();
  const times = await time(20, async (run) => {
    const headers = { authorization: `Bearer ${await mock.signIn(`customer-${run}`)}` };
    await (
      await fetch('http://shop.test/support/chat', { method: 'POST', headers, body: chatBody(run, 0) })
    ).text();
  });
  network.close();
  await mock.close();
  return median(times);
}

const openPanel = (chat: ChatName) => (messages: number) =>
  withServer({ BENCH_SEEDED: 3, BENCH_EARLIER_TURNS: messages / 2 }, (server) =>
    openPanelMs(chat, server, messages),
  );

const startUpMs = async (tools: number) =>
  median(
    await time(3, async () =>
      (await startServer('deskhand', { BENCH_PROVIDER: 'http://127.0.0.1/v1', BENCH_TOOLS: tools })).close(),
    ),
  );

const WORK: [string, number, (size: number) => Promise<number>][] = [
  ['Start and stop a server, by tools', 100, startUpMs],
  ['Choose the tools to offer (p95), by tools', 100, chooseMs],
  ['`deskhand tools`, by tools', 100, cliMs],
  ['A turn over HTTP, by tools', 100, (BENCH_TOOLS) => withServer({ BENCH_TOOLS }, turnMs)],
  [
    'A turn, by earlier messages',
    100,
    (size) => withServer({ BENCH_SEEDED: 10, BENCH_EARLIER_TURNS: size / 2 }, turnMs),
  ],
  [
    'Read a conversation, by messages',
    100,
    (size) =>
      withServer({ BENCH_SEEDED: 1, BENCH_EARLIER_TURNS: size / 2 }, (server) =>
        getMs(server, '/chat/chat-0'),
      ),
  ],
  [
    'A turn, by stored conversations',
    10_000,
    (BENCH_SEEDED) => withServer({ BENCH_SEEDED, BENCH_EARLIER_TURNS: 1 }, turnMs),
  ],
  ['Open the panel on a slow phone, by messages', 100, openPanel('script tag')],
  ['The same with `<SupportChat>`', 100, openPanel('<SupportChat>')],
  ['A mocked turn through MSW, by words', 300, mockMs],
];

/** Each interface at a usual size and at ten times that. */
export async function measureScale(): Promise<void> {
  const rows = [];
  for (const [title, size, measure] of WORK) {
    rows.push({
      Work: title,
      Size: size,
      ms: await measure(size),
      'At ten times the size, ms': await measure(10 * size),
    });
  }
  printTable('Growth with size', rows);
}
