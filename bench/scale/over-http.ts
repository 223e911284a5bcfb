import { randomBytes } from 'node:crypto';
import { signStaffToken } from 'deskhand/server';
import { launchChromium } from '../../test/support/browser.ts';
import { startProvider } from '../load/provider.ts';
import { runTurn, TIMED_DELTAS, tokenOf } from '../load/run-turn.ts';
import { type RunningServer, startServer } from '../load/start-server.ts';
import { AGENT_SECRET, QUESTION } from '../load/workload.ts';
import { medianMs } from './time.ts';

/** Times something on a server whose model answers at once, and reads that server's memory. */
export async function withServer(
  env: Record<string, number>,
  measure: (server: RunningServer) => Promise<number>,
) {
  const provider = await startProvider({ deltas: TIMED_DELTAS, perSecond: 1e9, callsTool: false });
  const server = await startServer('deskhand', { BENCH_PROVIDER: provider.url, ...env });
  try {
    return { ms: await measure(server), residentBytes: (await server.usage()).residentBytes };
  } finally {
    await server.close();
    provider.close();
  }
}

async function asCustomer({ url }: RunningServer, path: string, init?: RequestInit) {
  const response = await fetch(url + path, {
    ...init,
    headers: { authorization: `Bearer ${await tokenOf(0)}` },
  });
  if (!response.ok) throw new Error(`${path} was refused: ${await response.text()}`);
  return response;
}

export const startUpMs = (BENCH_TOOLS: number) =>
  medianMs(3, () => withServer({ BENCH_TOOLS }, async () => 0));

export const turnMs = ({ url }: RunningServer) => medianMs(60, (run) => runTurn(url, run % 10, 0));

export const readMs = (server: RunningServer) =>
  medianMs(60, async () => (await asCustomer(server, '/chat/chat-0')).json());

export function attachmentMs(server: RunningServer, bytes: number) {
  const body = Buffer.concat([Buffer.from('%PDF-'), randomBytes(bytes)], bytes);
  return medianMs(9, async () => {
    const { id } = await (
      await asCustomer(server, '/attachments?name=a.pdf', { method: 'POST', body })
    ).json();
    const back = await (await asCustomer(server, `/attachments/${id}`)).bytes();
    if (!body.equals(back)) throw new Error('The file came back changed.');
  });
}

/** From a new tab to the list of conversations. */
export async function consoleMs({ url }: RunningServer) {
  const token = await signStaffToken(
    { id: 'bench', name: 'Bench', permissions: ['read'] },
    { secret: AGENT_SECRET },
  );
  const browser = await launchChromium();
  return medianMs(5, async () => {
    const page = await browser.newPage();
    await page.goto(`${url}/console#token=${token}`);
    await page.getByRole('link', { name: 'Conversations' }).click();
    await page.waitForFunction((title) => document.body.textContent.includes(title), QUESTION);
    await page.close();
  }).finally(() => browser.close());
}
