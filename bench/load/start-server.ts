import { execFileSync, fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Usage } from './report-to-parent.ts';
import { seedConversations } from './seed-conversations.ts';

const SERVERS = {
  deskhand: '../servers/deskhand.ts',
  'deskhand, own model': '../servers/deskhand.ts',
  streamText: '../peers/stream-text.ts',
  langchain: '../peers/langchain.ts',
  pipe: '../servers/pipe.ts',
};

export type ServerName = keyof typeof SERVERS;
export type RunningServer = Awaited<ReturnType<typeof startServer>>;

/** Each server has a process of its own, so its CPU time and memory are its alone. */
export async function startServer(name: ServerName, env: Record<string, string | number>) {
  const folder = mkdtempSync(join(tmpdir(), 'deskhand-bench-'));
  const file = join(folder, 'deskhand.db');
  if (name.startsWith('deskhand') && env.BENCH_SEEDED)
    await seedConversations(file, Number(env.BENCH_SEEDED), Number(env.BENCH_EARLIER_TURNS ?? 0));
  const settings = { BENCH_SQLITE: file, BENCH_OWN_MODEL: name.includes('own') ? 'yes' : '', ...env };
  const child = fork(join(import.meta.dirname, SERVERS[name]), {
    execArgv: [
      '--conditions=deskhand-source',
      '--expose-gc',
      '--no-warnings',
      ...(process.env.BENCH_NODE_FLAGS?.split(' ') ?? []),
    ],
    env: {
      ...process.env,
      NODE_ENV: 'production',
      LANGSMITH_TRACING: 'false',
      ...Object.fromEntries(Object.entries(settings).map(([key, value]) => [key, String(value)])),
    },
  });
  const exited = once(child, 'exit');
  const answer = async () =>
    (
      await Promise.race([
        once(child, 'message'),
        exited.then(() => Promise.reject(new Error(`${name} exited.`))),
      ])
    )[0];
  const url: string = await answer();
  // Collector threads would otherwise lend it a second core.
  if (env.BENCH_CORE && process.platform === 'linux')
    execFileSync('taskset', ['-acp', '0', String(child.pid)]);
  return {
    name,
    url,
    usage(question: 'cpu' | 'memory' = 'cpu'): Promise<Required<Usage>> {
      child.send(question);
      return answer();
    },
    async close() {
      child.disconnect();
      await exited;
      rmSync(folder, { recursive: true });
    },
  };
}
