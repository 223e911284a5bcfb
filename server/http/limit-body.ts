import type { MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { Refusal } from '../refusal.ts';

export function limitBody(maxSize: number): MiddlewareHandler {
  const limit = bodyLimit({
    maxSize,
    onError() {
      throw new Refusal('too_large', `This request can have up to ${maxSize} bytes.`);
    },
  });
  return (c, next) => {
    const { url, method, headers } = c.req.raw;
    const length = headers.has('transfer-encoding') ? null : headers.get('content-length');
    // Hono would let it pass too, but only after making a web stream of the body.
    if (length !== null && Number(length) <= maxSize) return next();
    // Hono copies a request of unknown length, which fails on the look-alikes that Node's adapter and Next.js pass.
    if (length === null && c.req.raw.body) {
      const init = { method, headers, body: c.req.raw.body, duplex: 'half' };
      c.req.raw = new Request(url, init);
    }
    return limit(c, next);
  };
}
