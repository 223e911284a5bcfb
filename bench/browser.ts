import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser } from 'playwright-core';
import { launchChromium } from '../test/support/browser.ts';
import { printTable } from './load/figures.ts';
import { startProvider } from './load/provider.ts';
import { PASSES, sideBySide } from './load/side-by-side.ts';
import { type RunningServer, startServer } from './load/start-server.ts';
import { QUESTION } from './load/workload.ts';
import { type ChatName, CHATS, openChatPage } from './pages/open-chat.ts';

const SECONDS = 10;

const section = (n: number) => `## Step ${n}

Your **tent** can go back within *30 days* of delivery, as long as it is clean and dry. Keep the \`RMA-${n}\` label with it, and
see [the returns page](/help/returns) for the address. We refund to the card that you paid with.

- Pack the poles and pegs
- Tape the box **firmly**
- Keep the receipt

| Carrier | Days | Price |
| --- | --- | --- |
| Post | 3 to 5 | $4.50 |
| Courier | 1 to 2 | $9.00 |

`;

/** Markdown of this size in deltas of four characters, with a count of its sections to check the page against. */
function answerOf(characters: number) {
  const sections = Math.round(characters / section(10).length);
  const text = `${Array.from({ length: sections }, (_, n) => section(n)).join('')}That is all.`;
  return { sections, deltas: text.match(/.{1,4}/gs) ?? [] };
}

async function streamOnce(
  browser: Browser,
  chat: ChatName,
  server: RunningServer,
  run: number,
  earlierTurns: number,
  sections: number,
) {
  const { page, box, open } = await openChatPage(browser, chat, server, run, earlierTurns);
  await open();
  await box.fill(QUESTION);
  await sleep(500);
  const tasks = await page.evaluateHandle(() => {
    const durations: number[] = [];
    new PerformanceObserver((list) =>
      durations.push(...list.getEntries().map(({ duration }) => duration)),
    ).observe({ type: 'longtask' });
    return durations;
  });
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
  const busy = async () =>
    (await devtools.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration')
      ?.value ?? 0;

  const before = await busy();
  const posted = page.waitForRequest((request) => request.method() === 'POST');
  await page.keyboard.press('Enter');
  const request = await posted;
  // Looking at the page would be charged to it, so that waits until the answer should be there.
  await sleep(SECONDS * 1000 + 500);
  const reply = page.locator('.reply').last();
  await reply.getByText('That is all.').waitFor({ timeout: 120_000 });
  const seconds = (await busy()) - before;
  const longTasks = await tasks.jsonValue();
  if ((await reply.locator('table').count()) !== sections)
    throw new Error(`${chat} did not show the whole answer.`);
  await page.close();
  return { seconds, longest: Math.max(0, ...longTasks), requestBytes: request.postDataBuffer()?.length ?? 0 };
}

const OURS: ChatName[] = ['script tag', '<SupportChat>'];
const PEERS: ChatName[] = ['useChat', 'assistant-ui'];

/** Main-thread CPU time from the provider to the screen: the widget on its server, and its peers on the stock route. */
export async function compareBrowsers(): Promise<void> {
  const browser = await launchChromium();
  for (const [title, characters, earlierTurns] of [
    ['8 KB', 8000, 0],
    ['8 KB after 200 messages', 8000, 100],
    ['40 KB', 40_000, 0],
  ] as const) {
    const { sections, deltas } = answerOf(characters);
    const provider = await startProvider({ deltas, perSecond: deltas.length / SECONDS, callsTool: false });
    const env = {
      BENCH_PROVIDER: provider.url,
      BENCH_EARLIER_TURNS: earlierTurns,
      BENCH_SEEDED: PASSES * OURS.length,
    };
    const servers = {
      deskhand: await startServer('deskhand', env),
      streamText: await startServer('streamText', env),
    };
    let customer = 0;
    const results = await sideBySide(OURS, PEERS, 'seconds', (chat) =>
      streamOnce(
        browser,
        chat,
        servers[CHATS[chat].server],
        OURS.includes(chat) ? customer++ : 0,
        earlierTurns,
        sections,
      ),
    );
    await Promise.all(Object.values(servers).map((server) => server.close()));
    provider.close();
    printTable(
      `A Markdown answer in deltas of four characters over ${SECONDS} s: ${title}`,
      results.map(({ name, medians, ratio, passes }) => ({
        Chat: name,
        'Main thread, s': medians.seconds,
        'To the faster peer': ratio,
        'Longest task over 50 ms': Math.max(...passes.map(({ longest }) => longest)) || 'none',
        'Request, bytes': medians.requestBytes,
      })),
    );
  }
  await browser.close();
}
