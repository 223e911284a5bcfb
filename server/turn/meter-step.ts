import type { LanguageModelUsage } from 'ai';
import type { AgentConfig } from '../config.ts';
import { auditRow } from '../gateway/audit.ts';
import type { StepEnd, StepRequest } from '../model/stream-step.ts';
import { inSpan, markFailed, type Span } from '../observe/trace.ts';
import { countTokens } from '../spend.ts';
import type { Turn } from './turn.ts';

/** Four characters to a token, and a high guess for each file, since its size says little. */
function estimateTokens(value: unknown): number {
  let files = 0;
  const text = JSON.stringify(value, (_, inner) => {
    if (inner?.type !== 'file' || !('mediaType' in inner)) return inner;
    files += inner.mediaType === 'application/pdf' ? 50_000 : 2000;
    return undefined;
  });
  return Math.ceil(text.length / 4) + files;
}

/** Gives one model call its span and audit row, and charges it to its budgets. */
export function meterStep(
  turn: Turn,
  name: string,
  { instructions, messages, tools }: StepRequest,
  stream: (span: Span) => Promise<StepEnd>,
): Promise<void> {
  const { runtime, user, reply } = turn;
  const attributes = { 'gen_ai.operation.name': 'chat', 'gen_ai.request.model': name };

  return inSpan(`chat ${name}`, turn.span, attributes, async (span) => {
    const since = Date.now();
    let end: StepEnd | undefined;
    try {
      const { finishReason } = (end = await stream(span));
      reply.truncated = finishReason === 'length' || undefined;
      if (finishReason === 'content-filter') turn.log('warn', "The provider's content filter ended a step.");
    } finally {
      const { inputTokens, outputTokens } = end?.usage ?? {};
      const status = end ? 'succeeded' : turn.signal.aborted ? 'cancelled' : 'failed';
      const cost = end && costOf(end.usage, runtime.config.prices?.[name]);
      const durationMs = Date.now() - since;
      turn.saveLater([
        auditRow(turn, { kind: 'step', status, model: name, inputTokens, outputTokens, cost, durationMs }),
      ]);
      span.setAttributes({
        'gen_ai.usage.input_tokens': inputTokens,
        'gen_ai.usage.output_tokens': outputTokens,
      });
      if (status === 'failed') markFailed(span, 'model_failed');

      // A step that is cut short reports no usage but is billed, so it is estimated. One that was refused is not billed.
      const step = reply.steps.at(-1) ?? [];
      const sent = estimateTokens([
        instructions,
        messages,
        Object.values(tools).map((tool) => tool.description),
      ]);
      if (status !== 'failed' || step.length > 0) {
        turn.saveLater(
          countTokens(runtime, user, (inputTokens ?? sent) + (outputTokens ?? estimateTokens(step))),
        );
      }
      if (inputTokens && turn.files.size === 0 && sent > 4000 && inputTokens < sent / 2) {
        turn.log(
          'warn',
          `The model read ${inputTokens} tokens of about ${sent}. Its context window may be too small.`,
        );
      }
    }
  });
}

function costOf(usage: LanguageModelUsage, price: NonNullable<AgentConfig['prices']>[string] | undefined) {
  const { inputTokens, outputTokens, inputTokenDetails } = usage;
  if (!price || inputTokens === undefined || outputTokens === undefined) return undefined;
  const cached = inputTokenDetails.cacheReadTokens ?? 0;
  const { input, output, cachedInput = input } = price;
  return ((inputTokens - cached) * input + cached * cachedInput + outputTokens * output) / 1_000_000;
}
