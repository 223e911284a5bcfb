import type { Browser } from 'playwright-core';
import { chatBody, tokenOf } from '../load/run-turn.ts';
import type { RunningServer } from '../load/start-server.ts';
import { serveBundle } from './serve-bundle.ts';

export const CHATS = {
  'script tag': { server: 'deskhand', entry: undefined },
  '<SupportChat>': { server: 'deskhand', entry: 'bench/pages/support-chat.tsx' },
  useChat: { server: 'streamText', entry: 'bench/peers/use-chat.tsx' },
  'assistant-ui': { server: 'streamText', entry: 'bench/peers/assistant-ui.tsx' },
} as const;

export type ChatName = keyof typeof CHATS;

const SCRIPT_TAG = `<script>
  window.Deskhand = (...call) => (Deskhand.q ??= []).push(call);
  Deskhand('boot', { getToken: () => token });
</script><script src="/embed.js" async></script>`;

const bundles: Record<string, Promise<string>> = {};

/** A page on the server's own origin with one of the chats, for the customer of conversation `chat-n`. */
export async function openChatPage(
  browser: Browser,
  chat: ChatName,
  { url }: RunningServer,
  customer: number,
  earlierTurns: number,
) {
  const { server, entry } = CHATS[chat];
  const ours = server === 'deskhand';
  const facts = ours
    ? `window.token = '${await tokenOf(customer)}';
       ${earlierTurns > 0 ? `localStorage.setItem('deskhand:conversation:${url}/', 'chat-${customer}')` : ''}`
    : `window.earlier = ${chatBody(customer, earlierTurns)}.messages.slice(0, -1)`;
  const script = entry
    ? `<script type="module" src="${await (bundles[entry] ??= serveBundle(entry))}"></script>`
    : SCRIPT_TAG;

  const page = await browser.newPage();
  // Chromium counts a page that is made up here as public, and would keep it from other local ports.
  await page.context().grantPermissions(['local-network-access']);
  await page.route('**/page', (route) =>
    route.fulfill({
      contentType: 'text/html; charset=utf-8',
      body: `<!doctype html><link rel="icon" href="data:,"><body><script>${facts}</script>${script}`,
    }),
  );
  await page.goto(`${url}/page`);
  await page.unrouteAll();
  const box = page.getByRole('textbox');
  const launcher = page.locator('[part~=launcher]');
  return {
    page,
    box,
    launcher,
    open: async () => {
      // Not with the mouse, whose resting on the page would cost only these chats a hit test in each frame.
      if (ours) await launcher.dispatchEvent('click');
      await box.waitFor();
      if (earlierTurns > 0) await page.locator('.reply').last().waitFor();
    },
  };
}
