import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { embed, picture } from '../support/host-page.ts';
import { chatOn } from '../support/shop-page.ts';
import { staffOf } from '../support/staff.ts';

const PDF = '%PDF-1.4 sample';

test('a visitor can pick, paste and drop files, and gets them back after a page load', async () => {
  const { page, chat, desk } = await embed(['I see.']);
  await chat.open();
  const image = await picture(page);
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    chat.button('Attach an image or PDF').click(),
  ]);
  await chooser.setFiles(image);
  await chat.input.evaluate((input, text) => {
    const holding = (name, type) => {
      const data = new DataTransfer();
      data.items.add(new File([text], name, { type }));
      return { bubbles: true, clipboardData: data, dataTransfer: data };
    };
    input.dispatchEvent(new ClipboardEvent('paste', holding('pasted.pdf', 'application/pdf')));
    input.dispatchEvent(new DragEvent('drop', holding('dropped.pdf', 'application/pdf')));
    input.dispatchEvent(new DragEvent('drop', holding('page.svg', 'image/svg+xml')));
  }, PDF);
  expect(await chat.panel.getByRole('alert').textContent()).toBe(
    'page.svg: Only images and PDFs can be attached.',
  );
  await chat.button('Remove pasted.pdf').click();
  await chat.button('Remove dropped.pdf').waitFor();
  await chat.button('Remove damage.png').waitFor();
  await page.reload();
  await chat.button('Remove damage.png').waitFor();
  await chat.button('Send').click();
  await chat.answered('I see.');
  expect(desk.model.requests[0].prompt.at(-1).content.filter(({ type }) => type === 'file')).toHaveLength(2);

  await page.reload();
  await chat.button('Download damage.png').locator('canvas').waitFor();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    chat.button('Download dropped.pdf').click(),
  ]);
  expect(await readFile(await download.path(), 'utf8')).toBe(PDF);
});

test('an answer can be copied on plain HTTP', async () => {
  const { page, chat } = await embed(['Within 30 days.']);
  await chat.open();
  await chat.say('Returns?');
  await chat.button('Copy').click();
  await chat.answered('Copied');
  await chat.input.focus();
  await page.keyboard.press('ControlOrMeta+V');
  expect(await chat.input.inputValue()).toBe('Within 30 days.');
});

/** The panel on a stored conversation of this many turns, and the same customer on another device. */
async function openLong(turns, spare = 0) {
  const answers = Array.from({ length: turns + spare }, (_, index) => `Answer ${index}.`);
  const { chat, desk, page } = await embed(answers, {
    customer: 'customer-a',
    config: { limits: { messagesPerMinute: 99 } },
  });
  const elsewhere = await desk.customer();
  for (let turn = 0; turn < turns; turn++) await elsewhere.say('Question');
  await chat.open();
  await chat.button('Past conversations').click();
  await chat.panel.getByRole('button', { name: /^Question/ }).click();
  await chat.answered(`Answer ${turns - 1}.`);
  return { chat, page, elsewhere };
}

test('the keyboard reaches the button for earlier messages, and keeps its place there', async () => {
  const { chat, page } = await openLong(10);
  await chat.log.focus();
  await expect.poll(() => chat.log.evaluate((log) => log.scrollTop)).toBeGreaterThan(200);
  await page.keyboard.press('Tab');
  // The scroll is reported in the next frame, and what it sets off is drawn in the one after.
  for (let frame = 0; frame < 3; frame++) await page.evaluate(() => new Promise(requestAnimationFrame));
  expect(await chat.log.locator(':focus').allTextContents()).toEqual(['Show earlier messages']);
  await page.keyboard.press('Enter');
  await chat.log.getByText('Answer 0.').waitFor();
});

test('when more than a page has been written elsewhere, the latest messages are drawn', async () => {
  const { chat, page, elsewhere } = await openLong(32, 26);
  for (const answer of ['Answer 7.', 'Answer 0.']) {
    await chat.button('Show earlier messages').dispatchEvent('click');
    await chat.log.getByText(answer).waitFor();
  }
  for (let presses = 0; presses < 2; presses++) await chat.button('Past conversations').click();
  for (let turn = 0; turn < 26; turn++) await elsewhere.say('Question');
  await page.evaluate(() => dispatchEvent(new Event('focus')));
  await chat.answered('Answer 57.');
  expect(await chat.log.locator('.reply').count()).toBe(25);
});

test('older messages load on scroll, and the reader keeps their place', async () => {
  const { chat } = await openLong(30);
  await chat.log.hover();
  // First come those that were read but not drawn, and then the server's next page.
  for (const [top, earliest] of [
    [24, 5],
    [5, 0],
  ]) {
    expect(await chat.log.getByText(`Answer ${top - 1}.`).count()).toBe(0);
    await expect.poll(() => chat.log.evaluate((log) => log.scrollTop)).toBeGreaterThan(200);
    await chat.log.page().mouse.wheel(0, -9000);
    await chat.log.getByText(`Answer ${earliest}.`).waitFor();
    const [log, kept] = [
      await chat.log.boundingBox(),
      await chat.log.getByText(`Answer ${top}.`).boundingBox(),
    ];
    expect(kept.y - log.y).toBeGreaterThan(0);
    expect(kept.y - log.y).toBeLessThan(200);
  }
});

test('tabs agree on messages, on a new conversation, and on shutdown', async () => {
  const { page, chat } = await embed(['One.', 'Two.']);
  const other = await page.context().newPage();
  await other.goto('/');
  await chatOn(other).open();
  await chat.open();
  await chat.say('First');
  await chatOn(other).answered('One.');
  await chat.button('New conversation').click();
  await chatOn(other).answered('How can we help?');
  await chat.say('Second');
  await chatOn(other).answered('Two.');
  await page.evaluate(() => Deskhand('shutdown'));
  await chatOn(other).answered('How can we help?');
  expect(await page.evaluate(() => localStorage.length + sessionStorage.length)).toBe(0);
});

test("shutdown takes the unread count off the site's own launcher", async () => {
  const { page, chat, desk } = await embed([], {
    config: { handoff: {} },
    before: `Deskhand('on', 'unread', ({ count }) => (window.unread = count))`,
  });
  await chat.open();
  await chat.button('Talk to a person').click();
  await chat.panel.getByText('Waiting for a person').waitFor();
  await chat.button('Close').click();
  const [{ id }] = await desk.rows('conversations');
  await (await staffOf(desk)).reply(id, 'Hello!');
  await chat.button('Open support chat, 1 unread').waitFor();
  expect(await page.evaluate(() => (window.Deskhand('shutdown'), window.unread))).toBe(0);
});

test('a staff reply shows as unread on a closed launcher, on this page and the next', async () => {
  const { page, chat, desk, fetched } = await embed([], { config: { handoff: {} } });
  await chat.open();
  await chat.button('Talk to a person').click();
  await chat.panel.getByText('Waiting for a person').waitFor();
  await chat.button('Close').click();
  const [{ id }] = await desk.rows('conversations');
  const staff = await staffOf(desk);
  await staff.reply(id, 'Hello!');
  await chat.button('Open support chat, 1 unread').waitFor();
  await page.goto('/next');
  await staff.reply(id, 'Still there?');
  await chat.button('Open support chat, 2 unread').click();
  await chat.button('Back to the AI assistant').click();
  await chat.button('Talk to a person').waitFor();
  await chat.button('Close').click();
  fetched.length = 0;
  await page.goto('/last');
  await chat.button('Open support chat').waitFor();
  expect(new Set(fetched)).toEqual(new Set(['/embed.js']));
});
