import type { LanguageModelV4 } from '@ai-sdk/provider';
import { APICallError } from 'ai';
import { DelegateBackoff, type FailureReason, handleWhen, retry } from 'cockatiel';
import type { Turn } from '../turn/turn.ts';

const LONGEST_WAIT_MS = 10_000;
const DOWN_MS = 30_000;

/**
 * Tries the models in order until one finishes the step. One that fails is passed over for a while. The last is
 * tried twice more after a passing failure, as long as it has said nothing. If all fail, so does the turn.
 */
export async function callModel(
  turn: Turn,
  attempt: (model: LanguageModelV4) => Promise<void>,
  discardAttempt: () => Promise<void>,
): Promise<void> {
  const order = turn.runtime.models.toSorted(
    (a, b) => Number(a.downUntil > Date.now()) - Number(b.downUntil > Date.now()),
  );
  const silent = () => turn.reply.steps.at(-1)?.length === 0;
  const passing = handleWhen(
    (error) => silent() && Object(error).isRetryable === true && askedWait({ error }) <= LONGEST_WAIT_MS,
  );
  for (const candidate of order) {
    const isLast = candidate === order.at(-1);
    try {
      const policy = retry(passing, { maxAttempts: isLast ? 2 : 0, backoff });
      return await policy.execute(() => attempt(candidate.model), turn.signal);
    } catch (error) {
      if (isLast || turn.signal.aborted) return turn.fail('model_failed', error);
      turn.log('warn', `Model "${candidate.model.modelId}" failed, so the next one answers.`, { error });
      // A request that was refused as bad says nothing about other conversations.
      if (Object(error).statusCode !== 400) candidate.downUntil = Date.now() + DOWN_MS;
      await discardAttempt();
    }
  }
}

const backoff = new DelegateBackoff<{ attempt: number; result: FailureReason<unknown> }>(
  ({ attempt, result }) => Math.max(askedWait(result), 2 ** attempt * 250 * (0.5 + Math.random() / 2)),
);

/** Providers give `Retry-After` in seconds. */
function askedWait(result: FailureReason<unknown>): number {
  const headers =
    'error' in result && APICallError.isInstance(result.error) ? result.error.responseHeaders : undefined;
  return Number(headers?.['retry-after']) * 1000 || 0;
}
