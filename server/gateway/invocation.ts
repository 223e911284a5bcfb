import { timeout, TimeoutStrategy } from 'cockatiel';
import type { ToolContext } from '../../tools/context.ts';
import type { Tool } from '../../tools/define-tool.ts';
import type { Span } from '../observe/trace.ts';
import { stateOf } from '../record/effects.ts';
import type { Call } from '../record/message.ts';
import { toPrompt } from '../record/to-prompt.ts';
import type { Turn } from '../turn/turn.ts';
import type { Entry } from './catalog.ts';
import { memoryOf } from './memory.ts';
import { callFromTool } from './nested-call.ts';

/** A call on its way into the gateway. */
export interface Passage {
  turn: Turn;
  call: Call;
  span: Span;
  /** The call whose tool made this one. */
  parent?: Invocation;
}

/** A call whose tool is known and whose input is valid. */
export interface Invocation<T extends Tool = Tool> extends Passage {
  entry: Entry;
  tool: T;
  input: unknown;
}

export class TimedOut extends Error {}

export const isWriting = (call: Call): boolean => call.action !== undefined && call.state.is === 'running';

/** Stop reaches everything but a write that has started, and the calls that it makes. */
export function stopSignal({ turn, call, parent }: Passage): AbortSignal | undefined {
  if (isWriting(call)) return undefined;
  return parent ? stopSignal(parent) : turn.signal;
}

/** Rejects at the deadline or on `stop`, even if the work goes on. */
export async function within<Result>(
  ms: number,
  stop: AbortSignal | undefined,
  work: (signal: AbortSignal) => Result | PromiseLike<Result>,
): Promise<Result> {
  stop?.throwIfAborted();
  let own: AbortSignal | undefined;
  try {
    const deadline = timeout(ms, { strategy: TimeoutStrategy.Aggressive, abortOnReturn: false });
    return await deadline.execute(({ signal }) => work((own = signal)), stop);
  } catch (error) {
    // Work that heeds its signal throws an error of its own, which says less than this.
    stop?.throwIfAborted();
    throw own?.aborted ? new TimedOut(`No answer within ${ms} ms.`) : error;
  }
}

/** Runs one of a tool's hooks, with its context and under its timeout. */
export function runHook<Result>(
  invocation: Invocation,
  hook: (input: unknown, context: ToolContext) => Result | PromiseLike<Result>,
): Promise<Result> {
  const { turn, tool, input } = invocation;
  const ms = tool.timeoutMs ?? turn.runtime.limits[`${tool.kind}TimeoutMs`];
  return within(ms, stopSignal(invocation), (signal) =>
    hook.call(tool, input, contextOf(invocation, signal)),
  );
}

function contextOf(invocation: Invocation, signal: AbortSignal): ToolContext {
  const { turn, call } = invocation;
  const { reply, history, runtime } = turn;
  return {
    ...turn.facts,
    toolCallId: call.id,
    idempotencyKey: call.action?.id ?? `${reply.id}-${call.id}`,
    signal,
    get messages() {
      return toPrompt(
        [...history, { ...reply, steps: reply.steps.slice(0, -1) }],
        runtime.limits.historyCharacters,
      );
    },
    get state() {
      return structuredClone(stateOf(reply, call));
    },
    memory: memoryOf(turn),
    progress(text) {
      if (call.state.is !== 'running' || signal.aborted) return;
      call.state.progress = text.slice(0, 200);
      turn.pulse.wakeSoon();
    },
    call: (name, input = {}) => callFromTool(invocation, signal, name, input),
  };
}
