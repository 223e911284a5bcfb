import type { LanguageModelV4, SharedV4ProviderOptions } from '@ai-sdk/provider';
import {
  type Experimental_LanguageModelStreamPart as StreamPart,
  experimental_streamLanguageModelCall as streamLanguageModelCall,
  type ModelMessage,
  ToolChoiceViolationError,
  type ToolChoice,
  type ToolSet,
} from 'ai';
import { midText } from './beat.ts';
import { deltaShortcut, isProseDelta } from './delta-shortcut.ts';

export type { StreamPart };

export type StepEnd = Extract<StreamPart, { type: 'model-call-end' }>;

export interface StepRequest {
  instructions: string;
  messages: ModelMessage[];
  tools: ToolSet;
  toolChoice: ToolChoice<ToolSet>;
  maxOutputTokens: number;
  providerOptions: SharedV4ProviderOptions;
  stallMs: number;
  signal: AbortSignal;
}

/** Made once, since the default reason takes a stack trace each time. */
const OVER = new DOMException('The step is over.', 'AbortError');

/** The one place that calls the SDK's streaming API. It resolves only if the model finished its step. */
export async function streamStep(
  model: LanguageModelV4,
  request: StepRequest,
  onPart: (part: StreamPart) => void,
) {
  const { stallMs, signal, maxOutputTokens, ...prompt } = request;
  const aborter = new AbortController();
  const abortSignal = aborter.signal;
  // Not `AbortSignal.any`, whose signal is slow to ask, and is asked at every token.
  const stop = () => aborter.abort(signal.reason);
  signal.addEventListener('abort', stop);
  let heardAt = Date.now();
  const watchdog = setInterval(() => {
    if (Date.now() - heardAt >= stallMs) aborter.abort(new Error(`The model was silent for ${stallMs} ms.`));
  }, stallMs / 4);

  function hear(part: StreamPart) {
    abortSignal.throwIfAborted();
    heardAt = Date.now();
    if (part.type === 'text-delta' && part.text) midText.add(abortSignal);
    else midText.delete(abortSignal);
    onPart(part);
  }
  const shortcut = deltaShortcut(model, hear);

  async function read() {
    const { stream } = await streamLanguageModelCall({
      ...prompt,
      model: shortcut.model,
      abortSignal,
      maxOutputTokens: Number.isFinite(maxOutputTokens) ? maxOutputTokens : undefined,

      // A URL from a model or a customer is never fetched.
      download: async (urls) => urls.map(() => null),
    });
    let end: StepEnd | undefined;
    for await (const part of stream) {
      // Local servers often ignore the tool choice. What the model said instead still stands.
      if (end && part.type === 'error' && ToolChoiceViolationError.isInstance(part.error)) return end;
      if (part.type === 'error') throw part.error;
      if (part.type === 'model-call-end') end = part;
      else hear(part);
      if (isProseDelta(part)) shortcut.arrived();
    }
    if (!end || brokeOff(end)) {
      throw new Error(
        `The model did not finish its step: ${end?.rawFinishReason ?? 'its stream broke off'}.`,
      );
    }
    return end;
  }

  try {
    signal.throwIfAborted();
    // A model that ignores the signal must not hold the turn.
    return await new Promise<StepEnd>((resolve, reject) => {
      abortSignal.addEventListener('abort', () => reject(abortSignal.reason), { once: true });
      read().then(resolve, reject);
    });
  } finally {
    clearInterval(watchdog);
    signal.removeEventListener('abort', stop);
    aborter.abort(OVER);
  }
}

/** When a connection ends with no reason given, newer provider packages say `interrupted` and older ones `other`. */
const brokeOff = ({ finishReason, rawFinishReason }: StepEnd) =>
  finishReason === 'error' ||
  finishReason === 'interrupted' ||
  (finishReason === 'other' && !rawFinishReason);
