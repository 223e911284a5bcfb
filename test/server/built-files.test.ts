import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { widgetFiles } from '#widget-files';
import { openDesk } from '../support/desk.ts';

const getLoader = (headers) => openDesk().request('GET', '/embed.js', { headers });

test.each([
  ['gzip, deflate, br', 'gzip'],
  ['br;q=1, GZIP;q=0.5', 'gzip'],
  ['gzip;q=0', null],
  ['br', null],
  ['', null],
])('a client that accepts "%s" gets the whole file, encoded as %s, each time', async (accepted, encoding) => {
  for (let time = 0; time < 2; time++) {
    const response = await getLoader({ 'accept-encoding': accepted });
    const bytes = Buffer.from(await response.arrayBuffer());
    expect(Object.fromEntries(response.headers)).toMatchObject({ vary: 'Accept-Encoding' });
    expect(response.headers.get('content-encoding')).toBe(encoding);
    expect(String(encoding ? gunzipSync(bytes) : bytes)).toBe(widgetFiles['embed.js']);
  }
});

test('a browser that has the loader is not sent it again', async () => {
  const etag = (await getLoader()).headers.get('etag');
  expect((await getLoader({ 'if-none-match': etag, 'accept-encoding': 'gzip' })).status).toBe(304);
  expect((await getLoader({ 'if-none-match': '"older"' })).status).toBe(200);
});
