import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { defineTool } from 'deskhand';
import { runEvals } from 'deskhand/evals';
import { mockAgent, scriptedModel } from 'deskhand/mock';
import { memoryStore, offlineModel } from 'deskhand/server';
import { setupServer } from 'msw/node';
import { z } from 'zod';
import { offeredTools } from '../../server/gateway/offer.ts';
import { toUser } from '../../server/identity/user.ts';
import { newReply } from '../../server/record/message.ts';
import { createRuntime } from '../../server/runtime.ts';
import type { Turn } from '../../server/turn/turn.ts';
import { median, percentile } from '../load/figures.ts';
import { chatBody } from '../load/run-turn.ts';
import { QUESTION, toolSpecs } from '../load/workload.ts';
import { medianMs, timeEach } from './time.ts';

const toolsOf = (count: number) =>
  toolSpecs(count).map((spec) =>
    defineTool({ ...spec, kind: 'read', input: z.object({ orderId: z.string() }), execute: () => null }),
  );

/** The words of each request fit a fifth of the tools, which is more than real ones do. */
export async function chooseMs(count: number) {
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
  const times = await timeEach(600, (run) => {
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

export function cliMs(count: number) {
  const cache = join(import.meta.dirname, '../../.data');
  mkdirSync(cache, { recursive: true });
  const cwd = mkdtempSync(join(cache, 'bench-'));
  const tools = toolSpecs(count).map((spec) => ({
    ...spec,
    kind: 'read',
    runs: 'browser',
    input: { type: 'object' },
  }));
  writeFileSync(join(cwd, 'deskhand.config.js'), `export default { tools: ${JSON.stringify(tools)} }`);
  const args = ['--conditions=deskhand-source', join(import.meta.dirname, '../../src/cli/bin.ts'), 'tools'];
  return medianMs(3, () => execFileSync(process.execPath, args, { cwd, stdio: 'pipe' })).finally(() =>
    rmSync(cwd, { recursive: true }),
  );
}

export async function mockMs(words: number) {
  const mock = mockAgent({ model: scriptedModel(Array.from({ length: 20 }, () => 'word '.repeat(words))) });
  const network = setupServer(...mock.handlers);
  network.listen();
  const times = await timeEach(20, async (run) => {
    const headers = { authorization: `Bearer ${await mock.signIn(`customer-${run}`)}` };
    const response = await fetch('http://shop.test/support/chat', {
      method: 'POST',
      headers,
      body: chatBody(run, 0),
    });
    if ((await response.text()).match(/word/g)?.length !== words)
      throw new Error('The mock did not give the whole answer.');
  });
  network.close();
  await mock.close();
  return median(times);
}

export const evalsMs = (cases: number) =>
  medianMs(3, async () => {
    const suite = Array.from({ length: cases }, (_, index) => ({
      name: `Case ${index}`,
      customer: 'customer',
      say: QUESTION,
      calls: 'get_order',
    }));
    const { passed } = await runEvals({ model: offlineModel({ deltaMs: 0 }), tools: toolsOf(1) }, { suite });
    if (!passed) throw new Error('A case failed.');
  });
