// node --conditions=deskhand-source bench/help-center.ts [articles]
import { helpCenter } from 'deskhand/tools';
import { percentile } from './load/figures.ts';

const ARTICLES = Number(process.argv[2] ?? 10_000);
const SEARCHES = 500;
const VOCABULARY = 50_000;

let seed = 1;
const random = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
const between = (least: number, most: number) => least + Math.floor(random() * (most - least + 1));
const times = <Item>(count: number, make: (at: number) => Item) =>
  Array.from({ length: count }, (_, at) => make(at));

const syllable = () => 'bcdfghklmnprstvw'.charAt(between(0, 15)) + 'aeiou'.charAt(between(0, 4));
const vocabulary = times(VOCABULARY, () => times(between(2, 4), syllable).join(''));
// As in real text, a word's frequency falls with its rank. None is a stop word, which makes searches harder.
const word = () => vocabulary[Math.floor(VOCABULARY ** random()) - 1];
const words = (count: number) => times(count, word).join(' ');
const section = () =>
  `## ${words(4)}\n\n${words(40)} **${words(2)}** [${words(2)}](/help).\n\n${times(4, () => `- ${words(12)}`).join('\n')}`;

const articles = times(ARTICLES, (at) => ({
  id: String(at),
  title: words(6),
  text: times(between(2, 6), section).join('\n\n'),
}));
const megabytes = articles.reduce((sum, { text }) => sum + text.length, 0) / 1e6;

const started = performance.now();
const help = await helpCenter({ sources: [articles] });
const seconds = (performance.now() - started) / 1000;

const durations: number[] = [];
for (const query of times(SEARCHES, (at) => words(between(2, 20)) + (at % 3 === 0 ? 'x' : ''))) {
  const before = performance.now();
  await help.search(query);
  durations.push(performance.now() - before);
}
const [p50, p95] = [0.5, 0.95].map((share) => percentile(durations, share).toFixed(1));

console.log(`${ARTICLES} generated articles, ${megabytes.toFixed(0)} MB of Markdown
Index        ${seconds.toFixed(1)} s
Peak memory  ${(process.resourceUsage().maxRSS / 1024).toFixed(0)} MB
Search       ${p50} ms at p50, ${p95} ms at p95`);
