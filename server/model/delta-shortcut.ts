import type { LanguageModelV4, LanguageModelV4StreamPart as Part } from '@ai-sdk/provider';
import { wrapLanguageModel } from 'ai';

export interface Delta {
  type: 'text-delta' | 'reasoning-delta';
  id: string;
  text: string;
}

export const isProseDelta = <P extends { type: string }>(part: P): part is P & Pick<Delta, 'type'> =>
  part.type === 'text-delta' || part.type === 'reasoning-delta';

/**
 * Nearly every part of a stream is a delta that continues the one before it. The SDK only renames those, at the price of
 * two more web streams, so they go straight to `onDelta`. The first of a run takes the long way, and the rest wait until
 * `arrived` says that it has come out, so nothing is overtaken.
 */
export function deltaShortcut(model: LanguageModelV4, onDelta: (delta: Delta) => void) {
  let underWay: PromiseWithResolvers<void> | undefined;

  function sift(source: ReadableStreamDefaultReader<Part>): ReadableStream<Part> {
    let last: Part | undefined;

    async function nextForSdk(): Promise<Part | undefined> {
      await underWay?.promise;
      for (;;) {
        const { value: part } = await source.read();
        if (!part || !isProseDelta(part)) return part;
        if (last?.type !== part.type || last.id !== part.id || part.providerMetadata) {
          underWay = Promise.withResolvers();
          return part;
        }
        onDelta({ type: part.type, id: part.id, text: part.delta });
      }
    }

    return new ReadableStream({
      async pull(controller) {
        // An error goes on as a part, so that it does not discard the parts before it.
        last = await nextForSdk().catch((error: unknown) => ({ type: 'error', error }) as const);
        if (last) controller.enqueue(last);
        if (!last || last.type === 'error') controller.close();
      },
      cancel: (reason) => source.cancel(reason).catch(() => {}),
    });
  }

  return {
    arrived: () => underWay?.resolve(),
    model: wrapLanguageModel({
      model,
      middleware: {
        async wrapStream({ doStream }) {
          const result = await doStream();
          return { ...result, stream: sift(result.stream.getReader()) };
        },
      },
    }),
  };
}
