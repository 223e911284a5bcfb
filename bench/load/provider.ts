import { createServer, type ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import { listenOnLoopback } from './listen-on-loopback.ts';

export interface Script {
  /** The deltas of an answer. A function gives a delta when it is due. */
  deltas: (string | (() => string))[];
  perSecond: number;
  /** Whether a customer's message is first answered with a call of `get_order`. */
  callsTool: boolean;
}

const frame = (delta: object, finish_reason: string | null = null) => {
  const choices = [{ index: 0, delta, logprobs: null, finish_reason }];
  const usage = finish_reason ? { prompt_tokens: 400, completion_tokens: 300, total_tokens: 700 } : null;
  const chunk = {
    id: 'chatcmpl-bench',
    object: 'chat.completion.chunk',
    created: 1,
    model: 'bench',
    choices,
    usage,
  };
  return `data: ${JSON.stringify(chunk)}\n\n`;
};

const CALL = [
  { index: 0, id: 'call_1', type: 'function', function: { name: 'get_order', arguments: '' } },
  ...['{"order', 'Id":"ORD', '-1001"}'].map((piece) => ({ index: 0, function: { arguments: piece } })),
];

/** An OpenAI-compatible server that starts at once, and then keeps its pace, so that any delay is the caller's. */
export async function startProvider(script: Script) {
  const streams = new Set<{ response: ServerResponse; start: number; sent: number }>();

  function advance(stream: typeof streams extends Set<infer One> ? One : never) {
    const due = Math.min(
      script.deltas.length,
      1 + Math.floor(((performance.now() - stream.start) * script.perSecond) / 1000),
    );
    for (const delta of script.deltas.slice(stream.sent, due)) {
      stream.response.write(
        frame({ role: 'assistant', content: typeof delta === 'string' ? delta : delta() }),
      );
    }
    stream.sent = due;
    if (due < script.deltas.length && !stream.response.destroyed) return;
    stream.response.end(`${frame({}, 'stop')}data: [DONE]\n\n`);
    streams.delete(stream);
  }
  const clock = setInterval(() => streams.forEach(advance), 1);

  const server = createServer({ keepAliveTimeout: 600_000 }, (request, response) => {
    void text(request).then((body) => {
      response.writeHead(200, { 'content-type': 'text/event-stream' });
      if (script.callsTool && !body.includes('"role":"tool"')) {
        for (const call of CALL) response.write(frame({ role: 'assistant', tool_calls: [call] }));
        return response.end(`${frame({}, 'tool_calls')}data: [DONE]\n\n`);
      }
      const stream = { response, start: performance.now(), sent: 0 };
      streams.add(stream);
      return advance(stream);
    });
  });
  return {
    url: `${await listenOnLoopback(server, 4096)}/v1`,
    close() {
      clearInterval(clock);
      server.close().closeAllConnections();
    },
  };
}
