import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { defineTool } from 'deskhand';
import { modelFromEnv, postgresStore, serve, sqliteStore } from 'deskhand/node';
import { createAgent } from 'deskhand/server';
import { z } from 'zod';
import { reportToParent } from '../load/report-to-parent.ts';
import { AGENT_SECRET, IDENTITY_SECRET, INSTRUCTIONS, lookUpOrder, settings } from '../load/workload.ts';

const { baseURL, tools } = settings;
const { BENCH_POSTGRES } = process.env;
const store = BENCH_POSTGRES ? postgresStore(BENCH_POSTGRES) : sqliteStore(process.env.BENCH_SQLITE ?? '');

const fromEnv = await modelFromEnv({ DESKHAND_MODEL: 'openai-compatible:bench', DESKHAND_BASE_URL: baseURL });
const own = createOpenAICompatible({ name: 'bench', baseURL, includeUsage: true })('bench');

const agent = createAgent({
  model: process.env.BENCH_OWN_MODEL || !fromEnv ? own : fromEnv,
  instructions: INSTRUCTIONS,
  tools: tools.map((spec) =>
    defineTool({
      ...spec,
      kind: 'read',
      input: z.object({ orderId: z.string() }),
      authorize: () => true,
      execute: lookUpOrder,
    }),
  ),
  store,
  secret: AGENT_SECRET,
  identity: { secret: IDENTITY_SECRET },
  logger: { warn() {}, error: console.error },
});

reportToParent((await serve(agent, { port: 0 })).url);
