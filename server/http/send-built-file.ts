import type { Context } from 'hono';
import { accepts } from 'hono/accepts';
import { sha1 } from 'hono/utils/crypto';
import { getMimeType } from 'hono/utils/mime';

/** For a file whose name holds a hash of its content. */
export const FOREVER = 'public, max-age=31536000, immutable';

/** Once for each file, since anyone may ask for one, and compressing it costs ten times more than sending it. */
const packed = new Map<string, ReturnType<typeof pack>>();

async function pack(source: string) {
  const compressed = new Blob([source]).stream().pipeThrough(new CompressionStream('gzip'));
  return { gzip: await new Response(compressed).arrayBuffer(), etag: `W/"${await sha1(source)}"` };
}

function takesGzip(c: Context): boolean {
  // Next.js would send the body on without its Content-Encoding. It sets this when it bundles, and looks for these very words.
  if (typeof process !== 'undefined' && process.env.NEXT_RUNTIME) return false;
  return accepts(c, { header: 'Accept-Encoding', supports: ['gzip'], default: 'identity' }) === 'gzip';
}

/** Answers with one file of a build. */
export async function sendBuiltFile(
  c: Context,
  files: Record<string, string>,
  path: string,
  given: Record<string, string>,
) {
  const source = Object.hasOwn(files, path) && files[path];
  if (!source) return c.notFound();
  const packing = packed.get(source) ?? pack(source);
  packed.set(source, packing);
  const { gzip, etag } = await packing;
  const headers = {
    'content-type': getMimeType(path) ?? 'text/plain',
    vary: 'Accept-Encoding',
    etag,
    ...given,
  };
  return takesGzip(c)
    ? c.body(gzip, 200, { ...headers, 'content-encoding': 'gzip' })
    : c.body(source, 200, headers);
}
