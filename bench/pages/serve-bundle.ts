import { createServer } from 'node:http';
import { gzipSync } from 'node:zlib';
import { bundleInMemory } from '../../scripts/built-files.ts';
import { listenOnLoopback } from '../load/listen-on-loopback.ts';

/** Bundles a page's script as a site would, and serves it gzipped for the rest of the run. Returns its address. */
export async function serveBundle(entry: string): Promise<string> {
  const built = await bundleInMemory(entry, { format: 'es', entryFileNames: 'page.js' });
  const files = new Map(
    built.map((file) => [`/${file.fileName}`, gzipSync('code' in file ? file.code : file.source)]),
  );
  const server = createServer(({ url = '' }, response) => {
    const headers = {
      'content-type': 'text/javascript',
      'content-encoding': 'gzip',
      'access-control-allow-origin': '*',
    };
    response.writeHead(200, headers).end(files.get(url));
  });
  return `${await listenOnLoopback(server.unref())}/page.js`;
}
