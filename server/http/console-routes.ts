import { type Context, Hono } from 'hono';
import { FOREVER, sendBuiltFile } from './send-built-file.ts';

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "connect-src 'self'",
  'img-src blob: data:',
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
  "trusted-types 'none'",
];

const HEADERS = {
  'content-security-policy': POLICY.join('; '),
  'x-frame-options': 'DENY',
  'x-content-type-options': 'nosniff',
  'referrer-policy': 'same-origin',
  'cross-origin-opener-policy': 'same-origin',
};

/** Serves the console's page and code. They hold no data: that comes from the staff API. */
export function consoleRoutes() {
  async function send(c: Context, path: string, caching: string) {
    const { consoleFiles } = await import('#console-files');
    return sendBuiltFile(c, consoleFiles, path, { ...HEADERS, 'cache-control': caching });
  }
  return new Hono()
    .get('/console', (c) =>
      // The page's addresses are relative, so a trailing slash would move them.
      new URL(c.req.url).pathname.endsWith('/')
        ? c.redirect('../console')
        : send(c, 'console.html', 'no-cache'),
    )
    .get('/console/:file', (c) => send(c, `console/${c.req.param('file')}`, FOREVER));
}
