// Every npm script starts here. It has no dependencies, since its job is to get them: Node, packages and Chromium.
import { spawn, spawnSync } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = dirname(dirname(fileURLToPath(import.meta.url)));
const windows = process.platform === 'win32';
const [task, ...args] = process.argv.slice(2);
process.chdir(root);

const SOURCE = '--conditions=deskhand-source';
const TASKS = {
  async start() {
    await run('node', 'scripts/build.ts', 'widget', 'console', 'shop');
    await run('node', SOURCE, '--env-file-if-exists=.env', '--no-warnings', 'src/shop/main.ts');
  },
  dev: () => run('node', 'scripts/dev.ts'),
  async 'dev:mock'() {
    await run('node', 'scripts/build.ts', 'widget');
    await run('vite', '--config', 'src/shop/mock/vite.config.ts', ...args);
  },
  build: () => run('node', 'scripts/build.ts', 'widget', 'console', 'react', 'library'),
  async test() {
    process.env.CHROMIUM_PATH ??= findChromium() ?? (await installChromium());
    process.env.FIREFOX_PATH ??= findFirefox() ?? (await installFirefox());
    await run('node', '--no-warnings', 'scripts/install-servers.ts');
    await run('vitest', 'run', '--project=main', ...args);
  },
  async 'test:postgres'() {
    await run('node', '--no-warnings', 'scripts/install-servers.ts');
    await run('vitest', 'run', '--project=postgres', ...args);
  },
  async faults() {
    await run('node', '--no-warnings', 'scripts/install-servers.ts');
    await run('node', SOURCE, '--no-warnings', 'scripts/faults.ts', ...args);
  },
  fixture: () => run('node', SOURCE, '--no-warnings', 'test/fixtures/write-fixture.ts'),
  async 'test:package'() {
    process.env.CHROMIUM_PATH ??= findChromium() ?? (await installChromium());
    await run('vitest', 'run', '--project=package', ...args);
  },
  'test:outside': () => run('vitest', 'run', '--project=outside', ...args),
  async bench() {
    process.env.CHROMIUM_PATH ??= findChromium() ?? (await installChromium());
    await run(
      'npm',
      'install',
      '--prefix',
      'bench/peers',
      '--no-save',
      '--ignore-scripts',
      '--loglevel=error',
    );
    await run('node', 'scripts/build.ts', 'widget', 'react', 'console');
    await run('node', SOURCE, '--no-warnings', 'bench/run.ts', ...args);
  },
  format: () => run('oxfmt'),
  async check() {
    await run('oxfmt', '--check');
    await run('oxlint', '--deny-warnings');
    await run('tsc');
    await run('knip');
    await TASKS.build();
    await run('publint', '--strict');
  },
};

function fail(message) {
  console.error(message);
  process.exit(1);
}

/** Runs a command to its end, passes signals on to it, and exits as it did if it fails. */
function run(command, ...rest) {
  const child = spawn(command, rest, { stdio: 'inherit', shell: windows });
  const forward = (signal) => child.kill(signal);
  process.on('SIGINT', forward).on('SIGTERM', forward);
  return new Promise((resolve) => {
    child.on('error', (error) => fail(`Could not run ${command}: ${error.message}`));
    child.on('exit', (code) => {
      process.off('SIGINT', forward).off('SIGTERM', forward);
      if (code === 0) resolve();
      else process.exit(code ?? 1);
    });
  });
}

const prependToPath = (folder) => (process.env.PATH = folder + delimiter + process.env.PATH);

const onPath = (...names) =>
  names
    .flatMap((name) =>
      process.env.PATH.split(delimiter).map((folder) => join(folder, windows ? `${name}.exe` : name)),
    )
    .find(existsSync);

async function ensureNode() {
  const [major, minor] = process.versions.node.split('.').map(Number);
  if (major >= 24 || (major === 22 && minor >= 18)) return prependToPath(dirname(process.execPath));
  const prefix = join(root, '.node');
  const bin = windows ? prefix : join(prefix, 'bin');
  if (!existsSync(join(bin, windows ? 'node.exe' : 'node'))) {
    const problem = `Deskhand needs Node 22.18, or 24 and up, and this is ${process.versions.node}.`;
    const conda = onPath('micromamba', 'mamba', 'conda');
    if (!conda) fail(`${problem} Install Node 24 from https://nodejs.org and run this again.`);
    console.log(`${problem} Fetching Node 24 from conda-forge into .node/`);
    await run(
      conda,
      'create',
      '-y',
      '-q',
      '-p',
      prefix,
      '--override-channels',
      '-c',
      'conda-forge',
      'nodejs=24',
    );
  }
  prependToPath(bin);
}

async function ensurePackages() {
  const changedAt = (path) => (existsSync(path) ? statSync(path).mtimeMs : 0);
  if (changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json')) {
    await run('npm', 'install', '--no-save', '--include=dev', '--ignore-scripts', '--loglevel=error');
  }
  prependToPath(join(root, 'node_modules', '.bin'));
}

function findChromium() {
  const ask = "require('playwright-core').chromium.executablePath()";
  return [
    onPath('chromium', 'chromium-browser', 'google-chrome'),
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    spawnSync('node', ['-p', ask], { encoding: 'utf8' }).stdout?.trim(),
  ].find((path) => path && existsSync(path));
}

const canUseApt = () => process.getuid?.() === 0 && onPath('apt-get');

async function aptInstall(name) {
  await run('apt-get', 'update', '-qq');
  await run('apt-get', 'install', '-y', '-qq', name);
}

function findFirefox() {
  return (
    onPath('firefox', 'firefox-esr') ?? ['/Applications/Firefox.app/Contents/MacOS/firefox'].find(existsSync)
  );
}

async function installFirefox() {
  if (canUseApt()) await aptInstall('firefox-esr');
  if (!findFirefox())
    console.warn('Firefox was not found, so its test is skipped. Install it, or set FIREFOX_PATH.');
  return findFirefox() ?? '';
}

async function installChromium() {
  console.log('The tests need Chromium. Installing it.');
  if (canUseApt()) await aptInstall('chromium');
  else await run('playwright-core', 'install', 'chromium');
  return findChromium() ?? fail('Chromium was not found. Install it, or set CHROMIUM_PATH.');
}

if (!Object.hasOwn(TASKS, task)) fail(`Name a task: ${Object.keys(TASKS).join(', ')}.`);
await ensureNode();
await ensurePackages();
await TASKS[task]();
