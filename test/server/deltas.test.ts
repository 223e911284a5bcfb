import { simulateReadableStream } from 'ai';
import { MockLanguageModelV4 } from 'ai/test';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { openDesk } from '../support/desk.ts';

const usage = { inputTokens: { total: 1 }, outputTokens: { total: 1 } };
const FINISH = { type: 'finish', finishReason: { unified: 'stop', raw: 'stop' }, usage };

const move = fc.record({
  type: fc.constantFrom('text', 'text', 'reasoning'),
  id: fc.constantFrom('a', 'b'),
  does: fc.constantFrom('adds', 'adds', 'adds', 'adds nothing', 'adds a note', 'ends'),
});

/** What a model sends for these moves, and the parts that must be stored. Parts overlap, and use an id again once it is free. */
function play(moves) {
  const [chunks, parts, open] = [[], [], new Map()];
  for (const [index, { type, id, does }] of moves.entries()) {
    if (!open.has(type + id)) {
      chunks.push({ type: `${type}-start`, id });
      parts.push({ type, text: '' });
      open.set(type + id, parts.at(-1));
    }
    const part = open.get(type + id);
    if (does === 'ends') {
      chunks.push({ type: `${type}-end`, id });
      part.done = open.delete(type + id);
      continue;
    }
    const delta = does === 'adds nothing' ? '' : `${index} `;
    const noted = does === 'adds a note' ? { providerMetadata: { sample: { index } } } : {};
    chunks.push({ type: `${type}-delta`, id, delta, ...noted });
    Object.assign(part, { text: part.text + delta }, noted);
  }
  return { chunks, parts };
}

test('every delta reaches its own part, once and in order', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(move, { minLength: 1, maxLength: 40, size: 'max' }), async (moves) => {
      const { chunks, parts } = play(moves);
      const stream = simulateReadableStream({
        chunks: [...chunks, FINISH],
        initialDelayInMs: null,
        chunkDelayInMs: null,
      });
      const desk = openDesk([], { model: new MockLanguageModelV4({ doStream: { stream } }) });
      const customer = await desk.customer();
      await customer.say('Hello');

      const [, reply] = await desk.rows('messages');
      expect(JSON.parse(reply.json).steps).toEqual([parts]);
      expect(customer.text()).toBe(parts.flatMap(({ type, text }) => (type === 'text' ? text : [])).join(''));
    }),
    { seed: 8, numRuns: 100 },
  );
});
