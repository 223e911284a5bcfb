import { launchChromium } from '../../test/support/browser.ts';
import { median } from '../load/figures.ts';
import type { RunningServer } from '../load/start-server.ts';
import { type ChatName, openChatPage } from './open-chat.ts';

const SLOW_NETWORK = { offline: false, latency: 150, downloadThroughput: 200_000, uploadThroughput: 94_000 };

/** It is timed in the page, since looking from outside is slow on a throttled CPU. */
async function clickAndWait(launcher: HTMLElement): Promise<number> {
  const root = launcher.getRootNode() as ShadowRoot; // The launcher is in the element's shadow root.
  const start = performance.now();
  launcher.click();
  while (!root.querySelector('.reply')) await new Promise(requestAnimationFrame);
  // The frame has been painted by the next task.
  await new Promise((resolve) => setTimeout(resolve));
  return performance.now() - start;
}

/** From the click to the conversation on screen, with nothing cached, a CPU four times slower, 1.6 Mbit/s and 150 ms round trips. */
export async function openPanelMs(chat: ChatName, server: RunningServer, messages: number): Promise<number> {
  const browser = await launchChromium();
  const times = [];
  for (let run = 0; run < 3; run++) {
    const { page, launcher } = await openChatPage(browser, chat, server, run, messages / 2);
    await page.setViewportSize({ width: 390, height: 844 });
    await launcher.waitFor();
    const devtools = await page.context().newCDPSession(page);
    await devtools.send('Emulation.setCPUThrottlingRate', { rate: 4 });
    await devtools.send('Network.enable');
    await devtools.send('Network.emulateNetworkConditions', SLOW_NETWORK);
    times.push(await launcher.evaluate(clickAndWait));
    await page.close();
  }
  await browser.close();
  return median(times);
}
