import type { SharedV4ProviderMetadata } from '@ai-sdk/provider';
import type { Json } from '../../protocol/json.ts';
import { newCall } from '../gateway/new-call.ts';
import type { StreamPart } from '../model/stream-step.ts';
import type { Call, Part, Prose } from '../record/message.ts';
import { recordProviderPart, startProviderCall } from './provider-calls.ts';
import type { Turn } from './turn.ts';

/** Writes what a model streams into `step`, and hands over each call as soon as its arguments are complete. */
export function recordStep(
  turn: Turn,
  step: Part[],
  onCall: (call: Call) => void,
): (part: StreamPart) => void {
  // Keyed by the provider's ids, which need only be unique while their part is open.
  const openProse = new Map<string, Prose & Part>();
  const openCalls = new Map<string, Call & Part>();

  function add<P extends Part>(part: P, open: Map<string, P>, key: string): P {
    step.push(part);
    open.set(key, part);
    return part;
  }

  function prose(type: Prose['type'], id: string) {
    const held = (type === 'text' && turn.runtime.config.checkAnswer !== undefined) || undefined;
    return openProse.get(type + id) ?? add({ type, text: '', held }, openProse, type + id);
  }

  const openCall = (id: string, name: string) => add(newCall(turn, name), openCalls, id);

  /** The first words go out at once. */
  const showGrowth = (before: string) => (before ? turn.pulse.wakeSoon() : turn.pulse.wake());

  return (event) => {
    switch (event.type) {
      case 'text-start':
      case 'reasoning-start':
        keepMetadata(prose(event.type === 'text-start' ? 'text' : 'reasoning', event.id), event);
        break;
      case 'text-delta':
      case 'reasoning-delta': {
        const part = keepMetadata(prose(event.type === 'text-delta' ? 'text' : 'reasoning', event.id), event);
        if (part.type === 'text') showGrowth(part.text);
        part.text += event.text;
        break;
      }
      case 'text-end':
      case 'reasoning-end': {
        const type = event.type === 'text-end' ? 'text' : 'reasoning';
        keepMetadata(prose(type, event.id), event).done = true;
        openProse.delete(type + event.id);
        break;
      }
      case 'custom':
        // This opens every step and is no content. Kept, it would stop an overloaded step from being retried.
        if (event.kind === 'anthropic.message_start') break;
        step.push({ type: 'custom', kind: event.kind, providerMetadata: event.providerMetadata });
        break;
      case 'tool-input-start':
        keepMetadata(openCall(event.id, event.toolName), event);
        turn.pulse.wake();
        break;
      case 'tool-input-delta': {
        const state = openCalls.get(event.id)?.state;
        if (state?.is === 'forming') state.text += event.delta;
        turn.pulse.wakeSoon();
        break;
      }
      case 'tool-call': {
        const call = keepMetadata(
          openCalls.get(event.toolCallId) ?? openCall(event.toolCallId, event.toolName),
          event,
        );
        openCalls.delete(event.toolCallId);
        // The SDK gives parsed JSON, or the raw text if it would not parse.
        call.input = (event.input as Json) || {};
        if (event.providerExecuted) turn.show(call, startProviderCall(call, event.toolCallId).state);
        else onCall(call);
        break;
      }
      case 'tool-result':
      case 'tool-error':
      case 'source':
        recordProviderPart(turn, step, event);
        break;
      default:
    }
  };
}

function keepMetadata<P extends Part>(part: P, event: { providerMetadata?: SharedV4ProviderMetadata }): P {
  if (!event.providerMetadata) return part;
  for (const [provider, values] of Object.entries(event.providerMetadata)) {
    part.providerMetadata = {
      ...part.providerMetadata,
      [provider]: { ...part.providerMetadata?.[provider], ...values },
    };
  }
  return part;
}
