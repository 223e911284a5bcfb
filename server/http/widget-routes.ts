import { type Context, Hono } from 'hono';
import { etag } from 'hono/etag';
import { FOREVER, sendBuiltFile } from './send-built-file.ts';

/** Serves the loader and the chunks that it imports, to any site: they hold nothing private. */
export function widgetRoutes() {
  async function send(c: Context, path: string, caching: string) {
    const { widgetFiles } = await import('#widget-files');
    return sendBuiltFile(c, widgetFiles, path, {
      'cache-control': caching,
      'access-control-allow-origin': '*',
      'cross-origin-resource-policy': 'cross-origin',
    });
  }
  return new Hono()
    .get('/embed.js', etag(), (c) => send(c, 'embed.js', 'public, max-age=300'))
    .get('/widget/:file', (c) => send(c, `widget/${c.req.param('file')}`, FOREVER));
}
