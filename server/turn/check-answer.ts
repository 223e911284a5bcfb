import { within } from '../gateway/invocation.ts';
import type { Part, Prose } from '../record/message.ts';
import type { Turn } from './turn.ts';

/** Releases a step's held text once the developer's hook has passed or replaced it. If the hook fails, it stays hidden. */
export async function checkAnswer(turn: Turn, step: Part[]): Promise<void> {
  const { config, limits } = turn.runtime;
  const held = step.filter((part): part is Prose & Part => part.type === 'text' && part.held === true);
  const text = held.map((part) => part.text).join('\n\n');
  if (!text.trim()) return;
  try {
    const replacement = await within(limits.readTimeoutMs, turn.signal, (signal) =>
      config.checkAnswer?.(text, { ...turn.facts, signal }),
    );
    for (const [index, part] of held.entries()) {
      if (typeof replacement === 'string') Object.assign(part, { text: index === 0 ? replacement : '' });
      part.held = undefined;
    }
    turn.pulse.wake();
  } catch (error) {
    turn.fail('model_failed', error);
  }
}
