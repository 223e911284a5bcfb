import type { LanguageModelV4 } from '@ai-sdk/provider';
import { passGateway } from '../gateway/gateway.ts';
import { canonicalJson } from '../gateway/to-json.ts';
import { callModel } from '../model/call-model.ts';
import { streamStep } from '../model/stream-step.ts';
import type { Span } from '../observe/trace.ts';
import { type Call, callsOf, type Outcome, type Part, settled } from '../record/message.ts';
import { checkAnswer } from './check-answer.ts';
import { meterStep } from './meter-step.ts';
import { settleProviderCalls } from './provider-calls.ts';
import { recordStep } from './record-step.ts';
import { stepRequest } from './step-request.ts';
import type { Turn } from './turn.ts';

/**
 * One model call, and the calls that it makes. Reads start at once and run side by side. Writes wait until
 * the model has finished, so that a step which breaks off proposes nothing, and then go one at a time.
 */
export async function runStep(turn: Turn): Promise<void> {
  const { limits, config } = turn.runtime;
  const step: Part[] = [];
  turn.reply.steps.push(step);
  const request = stepRequest(turn);
  const started: Promise<unknown>[] = [];
  const waiting: { call: Call; span: Span }[] = [];

  function dispatch(call: Call, span: Span) {
    const start = (work: Promise<unknown>) =>
      started.push(work.catch((error: unknown) => turn.fail('interrupted', error)));
    const isWrite = turn.catalog.get(call.tool)?.tool.kind === 'write';
    if (started.length + waiting.length >= limits.callsPerStep) start(turn.move(call, settled(TOO_MANY)));
    else if (isWrite || config.parallelCalls === false) waiting.push({ call, span });
    else start(passGateway(turn, call, span));
  }

  const attempt = (model: LanguageModelV4) =>
    meterStep(turn, model.modelId, request, (span) =>
      streamStep(
        model,
        request,
        recordStep(turn, step, (call) => dispatch(call, span)),
      ),
    );

  async function discardAttempt() {
    await Promise.all(started.splice(0));
    waiting.length = 0;
    await settleOpenCalls(turn, step, { status: 'cancelled' });
    if (step.splice(0).length > 0) (turn.reply.resets ??= []).push(turn.reply.steps.length - 1);
    turn.pulse.wake();
  }

  await callModel(turn, attempt, discardAttempt);
  await Promise.all([...started, settleProviderCalls(turn, step), checkAnswer(turn, step)]);

  const proposed = new Set<string>();
  for (const { call, span } of waiting) {
    if (turn.signal.aborted) return;
    const identity = canonicalJson([call.tool, call.input]);
    await (proposed.has(identity)
      ? turn.move(call, settled({ status: 'duplicate' }))
      : passGateway(turn, call, span));
    if (turn.catalog.get(call.tool)?.tool.kind === 'write') proposed.add(identity);
  }
  const unfinished = callsOf(step).filter(({ state }) => state.is === 'forming');
  if (!turn.signal.aborted) await settleOpenCalls(turn, unfinished, UNFINISHED);
}

async function settleOpenCalls(turn: Turn, parts: Part[], outcome: Outcome): Promise<void> {
  for (const call of callsOf(parts)) if (call.state.is !== 'settled') await turn.move(call, settled(outcome));
}

const TOO_MANY: Outcome = { status: 'rate_limited', message: 'Not run: that is too many calls at a time.' };
const UNFINISHED: Outcome = {
  status: 'invalid_input',
  message: 'The arguments broke off. Call again with shorter ones.',
};
