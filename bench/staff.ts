// Times every staff route, and upkeep, on a large SQLite file. It prints the plan of each one's slowest query.
// node --conditions=deskhand-source bench/staff.ts [conversations] [--plans]
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { defineTool } from 'deskhand';
import { sqliteStore } from 'deskhand/node';
import { createAgent, offlineModel, signIdentity, signStaffToken, STAFF_PERMISSIONS } from 'deskhand/server';
import { z } from 'zod';
import { median } from './load/figures.ts';
import { seed } from './staff/seed.ts';
import { watchQueries } from './staff/watch-queries.ts';

const count = Number(process.argv[2]) || 100_000;
const RUNS = 5;
const folder = mkdtempSync(join(tmpdir(), 'deskhand-bench-'));
process.on('exit', () => rmSync(folder, { recursive: true }));
const file = join(folder, 'deskhand.db');
const [secret, identity] = [crypto.randomUUID(), { secret: crypto.randomUUID() }];
const queries = watchQueries();

const onOrder = { input: z.object({ orderId: z.string() }), authorize: () => true, execute: () => 'Done.' };
const retention = { conversationDays: 365, actionDays: 365, auditDays: 365 };
const agent = createAgent({
  model: offlineModel({ deltaMs: 0 }),
  store: sqliteStore(file),
  secret,
  identity,
  retention,
  tools: [
    defineTool({ ...onOrder, name: 'get_order', kind: 'read', description: 'Look up an order.' }),
    defineTool({
      ...onOrder,
      name: 'refund',
      kind: 'write',
      description: 'Refund an order.',
      approval: 'staff',
    }),
  ],
});

async function call(token: string, route: string, body?: object) {
  const [method, path] = route.split(' ');
  const init = {
    method,
    headers: { authorization: `Bearer ${token}` },
    body: body instanceof Uint8Array ? new Uint8Array(body) : JSON.stringify(body),
  };
  const response = await agent.fetch(new Request(`http://desk.test${path}`, init));
  if (!response.ok) throw new Error(`${route}: ${await response.text()}`);
  if (response.headers.get('content-type')?.includes('json')) return response.json();
  return response.body?.pipeTo(new WritableStream());
}
const staffToken = await signStaffToken(
  { id: 'bench', name: 'Bench', permissions: STAFF_PERMISSIONS },
  { secret },
);
const staff = (route: string, body?: object) => call(staffToken, route.replace(' ', ' /staff'), body);
const customer = async (id: string, route: string, body?: object) =>
  call(await signIdentity({ id }, identity), route, body);
const say = (id: string, text: string) =>
  customer(id, 'POST /chat', {
    id,
    messages: [{ id: crypto.randomUUID(), role: 'user', parts: [{ type: 'text', text }] }],
  });

/** Returns the id of an action that awaits staff. */
async function askForRefund(id: string): Promise<string> {
  await say(id, 'Refund ORD-42');
  const message = (await customer(id, `GET /chat/${id}`)).messages.at(-1);
  const card = message.parts.find((part: object) => 'approval' in part);
  const yes = { ...card, state: 'approval-responded', approval: { ...card.approval, approved: true } };
  await customer(id, 'POST /chat', { id, messages: [{ ...message, parts: [yes] }] });
  return card.approval.id;
}

/** Prints the median of some runs. Each gets its number, since most writes can be made only once. */
async function time(name: string, run: (n: number) => Promise<unknown>, runs = RUNS) {
  const [times, cpuTimes]: [number[], number[]] = [[], []];
  for (let n = 1; n <= runs; n++) {
    queries.length = 0;
    const [start, cpuStart] = [performance.now(), process.cpuUsage()];
    await run(n);
    times.push(performance.now() - start);
    const { user, system } = process.cpuUsage(cpuStart);
    cpuTimes.push((user + system) / 1000);
  }
  const cell = (all: number[]) => median(all).toFixed(1).padStart(7);
  const plans = new Set(
    queries
      .toSorted((a, b) => b.ms - a.ms)
      .map(({ plan }) => plan())
      .filter(Boolean),
  );
  const shown = [...plans].slice(0, process.argv.includes('--plans') ? undefined : 1);
  console.log(
    `${cell(times)} ms ${cell(cpuTimes)} ms CPU  ${name.padEnd(46)} ${shown.join(`\n${' '.repeat(74)}`)}`,
  );
}

for (const id of ['read', 'write']) await say(id, 'Look up order ORD-42');
await say('read', 'Look up order ORD-42 again');
await staff(`POST /actions/${await askForRefund('write')}/decision`, { approved: true });
const db = new DatabaseSync(file);
seed(db, count);
const rowsIn = (table: string) =>
  `${Number(db.prepare(`select count(*) n from ${table}`).get()?.n)} ${table}`;
console.log(
  ['conversations', 'messages', 'actions', 'audit'].map(rowsIn).join(', '),
  `in ${Math.round(statSync(file).size / 1e6)} MB`,
);

const pending: string[] = [];
await time(
  'A customer asks for and confirms a refund',
  async (n) => pending.push(await askForRefund(`asks-${n}`)),
  50,
);
const { id: chat } = (await staff('GET /conversations?owner=customer:7')).conversations[0];
const upload = await customer('7', 'POST /attachments?name=a.pdf', new TextEncoder().encode('%PDF-1.4'));
const [dayAgo, longAgo] = [1, 300].map((days) => Date.now() - days * 86_400_000);

const READS = {
  '/me': [''],
  '/queue': [''],
  '/tools': [''],
  '/overview': ['?days=90'],
  '/attachments': [`/${upload.id}`],
  '/users': ['/customer:7/export'],
  '/conversations': ['', `?before=${longAgo}`, '?owner=customer:7', '?q=ORD-100005', `/${chat}`],
  '/actions': ['', `?before=${longAgo}`, '?owner=customer:5', '?q=ORD-100005', '/a5'],
  '/audit': ['', '?kind=staff', '?tool=rare', '?status=failed', '?q=ORD-100005', `?to=${longAgo}`],
  '/audit?': ['actor=customer:7', `conversationId=${chat}`],
  '/audit.csv': [`?from=${dayAgo}`],
};
for (const path of Object.entries(READS).flatMap(([route, ends]) => ends.map((end) => route + end))) {
  await time(`GET ${path.replace(/[\w-]{24,}/, ':id')}`, () => staff(`GET ${path}`));
}
await time('GET /audit.csv', () => staff('GET /audit.csv'), 1);
await time('POST /conversations/:id/reply', () =>
  staff(`POST /conversations/${chat}/reply`, { text: 'Hi.' }),
);
await time('POST /conversations/:id/hand-back', () => staff(`POST /conversations/${chat}/hand-back`));
await time('POST /actions/:id/decision', (n) =>
  staff(`POST /actions/${pending[n]}/decision`, { approved: true }),
);
await time('POST /actions/:id/settle', (n) =>
  staff(`POST /actions/a${n * 2000}/settle`, { outcome: 'failed', note: 'Checked.' }),
);
await time('POST /tools/:name/switch', () => staff('POST /tools/refund/switch', { off: false }));
await time('POST /agent/switch', () => staff('POST /agent/switch', { off: false }));
await time('DELETE /users/:user', (n) => staff(`DELETE /users/customer:${n}`));
await time('All upkeep, with nothing due', agent.maintain);
Object.assign(retention, { conversationDays: 359, actionDays: 359, auditDays: 359 });
await time('All upkeep, removing the oldest day', agent.maintain, 1);
await agent.close();
