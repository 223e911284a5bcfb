import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import { setTimeout as sleep } from 'node:timers/promises';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { modelFromEnv, pacedFetch } from 'deskhand/node';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { openDesk } from '../support/desk.ts';
import { LOOK_UP, orderTools } from '../support/order-tools.ts';
import { API_KEY, PROVIDERS, SETTINGS } from '../support/provider-desk.ts';
import { eventsOf } from '../support/provider-replies.ts';

// With a shared key, TLS needs no certificate.
const psk = Buffer.alloc(32, 1);
const ciphers = 'PSK-AES128-GCM-SHA256';
Object.assign(https.globalAgent.options, {
  ciphers,
  pskCallback: () => ({ psk, identity: 'test' }),
  checkServerIdentity() {},
});

const frame = (event) => `data: ${JSON.stringify(event)}\n\n`;

/** A provider's frames for an answer: those before its text, which hold a thought, one for any word, and those after. */
function answerFrames(provider) {
  const frames = eventsOf(provider, { thought: 'Let me see.', text: 'WORD' }).map(frame);
  const at = frames.findIndex((one) => one.includes('WORD'));
  return {
    before: frames.slice(0, at),
    word: (word) => frames[at].replace('WORD', word),
    after: frames.slice(at + 1),
  };
}

/** A provider that sends what the test tells it to, when it does. */
async function openSlowProvider(scheme) {
  const server =
    scheme === 'https' ? https.createServer({ ciphers, pskCallback: () => psk }) : http.createServer();
  const responses = [];
  server.on('request', (request, response) => {
    request.resume();
    responses.push(response.writeHead(200, { 'content-type': 'text/event-stream' }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return {
    baseURL: `${scheme}://127.0.0.1:${server.address().port}/v1`,
    step: async (index) => {
      await until(() => responses[index]);
      const response = responses[index];
      async function send(...frames) {
        for (const one of frames) {
          response.write(one);
          await sleep(2);
        }
      }
      return { response, send };
    },
  };
}

/** Vitest's own waiting would move the clock. */
async function until(check) {
  while (!check()) await sleep(2);
}

async function holdTheBeat() {
  // Timers run in order, so a beat that an earlier test asked for is then over.
  await sleep(100);
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  const release = () => vi.isFakeTimers() && vi.advanceTimersByTime(100).useRealTimers();
  onTestFinished(release);
  return release;
}

async function openChat(provider, scheme) {
  const slow = await openSlowProvider(scheme);
  const { model, key } = SETTINGS[provider];
  const env = { DESKHAND_MODEL: `${provider}:${model}`, DESKHAND_BASE_URL: slow.baseURL, [key]: API_KEY };
  const desk = openDesk([], { model: await modelFromEnv(env), tools: orderTools().tools });
  return { ...slow, customer: await desk.customer(), ...answerFrames(provider) };
}

const bytesRead = (scheme) =>
  Object.values({ http, https }[scheme].globalAgent.sockets)
    .flat()
    .reduce((sum, socket) => sum + socket.bytesRead, 0);

describe.each(['http', 'https'])('over %s', (scheme) => {
  test.each(PROVIDERS)(
    '%s: a call, a thought and the first word wait for nothing, and later words for the beat',
    async (provider) => {
      const { customer, step, before, word, after } = await openChat(provider, scheme);
      const release = await holdTheBeat();
      const answered = customer.say('Where is my order?');

      const call = await step(0);
      await call.send(...eventsOf(provider, { calls: [{ id: 'call_1', ...LOOK_UP }] }).map(frame));
      call.response.end();
      const answer = await step(1);
      await answer.send(...before, word('It '));
      await until(() => customer.text() === 'It ');
      await answer.send(word('has '));
      await until(() => customer.text() === 'It has ');

      const read = bytesRead(scheme);
      await answer.send(word('now '), word('shipped '), word('☕'));
      expect([customer.text(), bytesRead(scheme)]).toEqual(['It has ', read]);
      release();
      await until(() => customer.text() === 'It has now shipped ☕');
      await answer.send(...after);
      answer.response.end();
      await answered;
      expect(customer.chat.lastMessage.metadata.status).toBe('done');
    },
  );

  async function midText() {
    const chat = await openChat('openai-compatible', scheme);
    const release = await holdTheBeat();
    const answered = chat.customer.say('Hello');
    const answer = await chat.step(0);
    for (const word of ['One ', 'two ']) {
      await answer.send(chat.word(word));
      await until(() => chat.customer.text()?.endsWith(word));
    }
    return { ...chat, ...answer, answered, release };
  }

  test('what follows a backlog does not wait for the beat', async () => {
    const { customer, step, word, after } = await openChat('openai-compatible', scheme);
    const release = await holdTheBeat();
    const answered = customer.say('Hello');
    const { send, response } = await step(0);
    const words = ['One ', 'x'.repeat(40_000), ' more'];
    for (const one of words) {
      await send(word(one));
      await until(() => customer.text()?.endsWith(one));
    }
    response.end(after.join(''));
    release();
    await answered;
    expect(customer.text()).toBe(words.join(''));
  });

  test('Stop closes a connection that is not being read', async () => {
    const { customer, response, answered, release } = await midText();
    await Promise.all([customer.stop(), once(response, 'close')]);
    release();
    await answered;
    expect(customer.chat.lastMessage.metadata.status).toBe('stopped');
  });

  test('words that were waiting when the connection broke are kept', async () => {
    const { customer, response, send, word, answered, release } = await midText();
    await send(word('three'));
    response.destroy();
    release();
    await answered;
    expect([customer.text(), customer.chat.lastMessage.metadata.error]).toEqual([
      'One two three',
      'model_failed',
    ]);
  });

  test('a connection that waited is used again for the next turn', async () => {
    const { customer, response, step, word, after, answered, release } = await midText();
    const { socket } = response;
    response.end(after.join(''));
    release();
    await answered;

    const again = customer.say('More');
    const next = (await step(1)).response;
    expect(next.socket).toBe(socket);
    next.end(word('Again') + after.join(''));
    await again;
    expect(customer.text()).toBe('Again');
  });
});

test.each([
  ['pacedFetch', pacedFetch],
  ['its own fetch', undefined],
])("a developer's model with %s shows a long answer as it comes, and whole", async (_, fetch) => {
  const { baseURL, step } = await openSlowProvider('http');
  const customer = await openDesk([], {
    model: createOpenAICompatible({ name: 'own', baseURL, fetch })('sample'),
  }).customer();
  const { word, after } = answerFrames('openai-compatible');
  const words = Array.from({ length: 3000 }, (_, index) => `${index}é `);
  const answered = customer.say('Count');
  const { send, response } = await step(0);

  // Cut anywhere, even within a letter.
  const bytes = Buffer.from(words.map(word).join(''));
  for (let at = 0; at < bytes.length; at += 3001) await send(bytes.subarray(at, at + 3001));
  await until(() => customer.text() === words.join(''));
  response.end(after.join(''));
  await answered;
  expect((await customer.stored()).messages[1].parts).toContainEqual({
    type: 'text',
    text: words.join(''),
    state: 'done',
  });
});
