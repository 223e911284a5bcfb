import { printTable } from './load/figures.ts';
import { openPanelMs } from './pages/open-panel.ts';
import { chooseMs, cliMs, evalsMs, mockMs } from './scale/developer-tools.ts';
import { attachmentMs, consoleMs, readMs, startUpMs, turnMs, withServer } from './scale/over-http.ts';

const messages = (count: number) => ({ BENCH_SEEDED: 10, BENCH_EARLIER_TURNS: count / 2 });
const conversations = (count: number) => ({ BENCH_SEEDED: count, BENCH_EARLIER_TURNS: 1 });

type Figures = number | { ms: number; residentBytes: number };
const msOf = (figures: Figures) => (typeof figures === 'number' ? figures : figures.ms);
const megabytesOf = (figures: Figures) => (typeof figures === 'number' ? '' : figures.residentBytes / 1e6);

const WORK: [string, number, (size: number) => Promise<Figures>][] = [
  ['Start and stop a server, by tools', 100, startUpMs],
  ['Choose the tools to offer (p95), by tools', 100, chooseMs],
  ['`deskhand tools`, by tools', 100, cliMs],
  ['A turn over HTTP, by tools', 100, (BENCH_TOOLS) => withServer({ BENCH_TOOLS }, turnMs)],
  ['A turn, by earlier messages', 100, (size) => withServer(messages(size), turnMs)],
  ['A turn, by stored conversations', 10_000, (size) => withServer(conversations(size), turnMs)],
  ['Read a conversation, by messages', 100, (size) => withServer(messages(size), readMs)],
  [
    'Upload and download a file, by bytes',
    500_000,
    (size) => withServer({}, (server) => attachmentMs(server, size)),
  ],
  ...(['script tag', '<SupportChat>'] as const).map((chat): (typeof WORK)[number] => [
    `Open the panel of the ${chat} on a slow phone, by messages`,
    100,
    (size) => withServer(messages(size), (server) => openPanelMs(chat, server, size)),
  ]),
  ['Open the console, by stored conversations', 10_000, (size) => withServer(conversations(size), consoleMs)],
  ['A mocked turn through MSW, by words', 300, mockMs],
  ['An eval suite, by cases', 20, evalsMs],
];

/** Each interface at a usual size and at ten times that. */
export async function measureScale(): Promise<void> {
  const rows = [];
  for (const [title, size, measure] of WORK) {
    const [usual, tenfold] = [await measure(size), await measure(10 * size)];
    rows.push({
      Work: title,
      Size: size,
      ms: msOf(usual),
      'At ten times the size': msOf(tenfold),
      'Server, resident MB': megabytesOf(usual),
      'At ten times': megabytesOf(tenfold),
    });
  }
  printTable('Growth with size', rows);
}
