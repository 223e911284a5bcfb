// @vitest-environment jsdom
import { fireEvent, screen } from '@testing-library/react';
import { expect, onTestFinished, test, vi } from 'vitest';
import {
  answered,
  cutAfter,
  gate,
  openWidget,
  press,
  say,
  shows,
  transcript,
  until,
} from '../support/widget.tsx';

const alert = async () => (await screen.findByRole('alert')).textContent;
const times = (text) => transcript().split(text).length - 1;

test('a reload in the middle of an answer continues it, once and whole', async () => {
  const rest = gate();
  const widget = openWidget([['First half.', rest, 'Second half.']]);
  await say('Go');
  await shows('First half.');
  widget.reload();
  await until(() => expect(widget.routes()).toContain('GET /chat/:id/stream'));
  rest.open();
  await answered('Second half.');
  expect(times('First half.')).toBe(1);
  expect(widget.posts()).toHaveLength(1);
});

test('opening reads a saved conversation once, and coming back to it reads it again', async () => {
  const widget = openWidget(['Hello.', 'Again.']);
  const reads = () => widget.routes().filter((route) => route === 'GET /chat/:id').length;
  await say('Go');
  await answered('Hello.');
  widget.reload();
  await answered('Hello.');
  // Requests go one at a time, so a second read would come before this answer.
  await say('More');
  await until(() => expect(widget.posts()).toHaveLength(2));
  expect(reads()).toBe(1);
  widget.setVisible(true);
  await until(() => expect(reads()).toBe(2));
});

test('an answer that ends between the read and the follow is read again', async () => {
  const rest = gate();
  const widget = openWidget([['First half.', rest, 'Second half.']]);
  await say('Go');
  await shows('First half.');
  const other = await widget.elsewhere();
  widget.once('GET /chat/:id/stream', async (serve) => {
    rest.open();
    await until(async () => expect((await other.stored()).messages[1].metadata.status).toBe('done'));
    return serve();
  });
  widget.reload();
  await answered('Second half.');
  expect(widget.routes().slice(-2)).toEqual(['GET /chat/:id/stream', 'GET /chat/:id']);
});

test('a stream that is cut off is picked up again', async () => {
  const widget = openWidget(['One two three four.']);
  widget.once('POST /chat', cutAfter('One'));
  await say('Go');
  await answered('One two three four.');
  expect(times('One')).toBe(1);
});

test('a connection that dies without closing is given up, and the answer is read', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  const widget = openWidget(['One two.']);
  widget.once('POST /chat', async (serve) => {
    const start = await cutAfter('One')(serve);
    return new Response(start.body.pipeThrough(new TransformStream(), { preventClose: true }), start);
  });
  await say('Go');
  await shows('One');
  expect(widget.routes()).not.toContain('GET /chat/:id');
  vi.advanceTimersByTime(40_000);
  await answered('One two.');
  expect(widget.routes()).toContain('GET /chat/:id');
});

test('a stream that is cut again and again ends in an error, not in a loop', async () => {
  const widget = openWidget([['Start.', gate()]]);
  widget.once('POST /chat', cutAfter('Start'));
  for (let cuts = 0; cuts < 10; cuts++) widget.once('GET /chat/:id/stream', cutAfter('Start'));
  await say('Go');
  expect(await alert()).toContain('interrupted');
  expect(widget.routes().filter((route) => route.endsWith('/stream'))).toHaveLength(3);
});

test('Stop keeps the partial answer and labels it, also after a reload', async () => {
  const widget = openWidget([['First half.', gate(), 'Never.']]);
  await say('Go');
  await shows('First half.');
  await press('Stop');
  await answered('You stopped this answer.');
  widget.reload();
  await answered('You stopped this answer.');
  expect(transcript()).toBe('You:GoAssistant:First half.You stopped this answer.');
});

test('Stop works before the server has seen the first message', async () => {
  const slow = gate();
  const widget = openWidget([[gate(), 'Never.']], { customer: null });
  widget.once('POST /chat', (serve) => slow.wait.then(serve));
  await say('Go');
  await press('Stop');
  slow.open();
  await answered('You stopped this answer.');
  expect(screen.queryByRole('alert')).toBeNull();
});

test('a message typed during an answer waits its turn', async () => {
  const rest = gate();
  const widget = openWidget([['One.', rest], 'Two.']);
  await say('First');
  await shows('One.');
  await say('Second');
  await shows('Waiting to send');
  expect(widget.posts()).toHaveLength(1);
  rest.open();
  await answered('Two.');
  expect(transcript()).toBe('You:FirstAssistant:One.You:SecondAssistant:Two.');
});

test("a model's failure is shown without its details, survives a reload, and can be retried", async () => {
  const widget = openWidget([['Half', new Error('sk-secret')], 'Better.']);
  await say('Go');
  expect(await alert()).toBe('Something went wrong on our side. Please try again.Try again');
  widget.reload();
  await press('Try again');
  await answered('Better.');
  expect(transcript()).toBe('You:GoAssistant:Better.');
});

test.each([
  ['no connection', undefined, 'Check your connection'],
  ["a proxy's error page", () => new Response('<h1>Bad gateway</h1>', { status: 502 }), 'unavailable'],
  ['a page that is no stream', () => new Response('<h1>Wi-Fi login</h1>'), 'interrupted'],
  [
    'a rate limit',
    () => Response.json({ error: { code: 'rate_limited' } }, { status: 429 }),
    'Wait a minute',
  ],
])('after %s the message is kept, and sent on retry', async (_, respond, words) => {
  const widget = openWidget(['Hello.']);
  widget.once('POST /chat', respond);
  await say('Hi');
  expect(await alert()).toContain(words);
  await shows('HiNot sent');
  await press('Try again');
  await answered('Hello.');
  expect(transcript()).toBe('You:HiAssistant:Hello.');
});

test.each(['online', 'pageshow', 'focus', 'visibilitychange'])(
  '%s catches up with another tab',
  async (type) => {
    const widget = openWidget(['One.', 'Two.']);
    await say('First');
    await answered('One.');
    await (await widget.elsewhere()).say('Second');
    fireEvent(document, new Event(type, { bubbles: true }));
    await answered('Two.');
    expect(widget.posts()).toHaveLength(1);
  },
);

test('a message from a tab that is behind goes in after what it missed', async () => {
  const rest = gate();
  const widget = openWidget(['A.', ['B.', rest], 'C.']);
  await say('1');
  await answered('A.');
  void (await widget.elsewhere()).say('2');
  await until(() => expect(widget.desk.model.requests).toHaveLength(2));
  await say('3');
  await shows('B.');
  rest.open();
  await answered('C.');
  expect(transcript()).toBe('You:1Assistant:A.You:2Assistant:B.You:3Assistant:C.');
});
