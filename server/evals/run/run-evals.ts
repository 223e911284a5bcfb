import { bulkhead } from 'cockatiel';
import { z } from 'zod';
import { check, count, hook, options as strictOptions } from '../../gateway/check-definition.ts';
import type { Customer } from '../../identity/customer-token.ts';
import type { SandboxConfig } from '../../mock/sandbox.ts';
import { checkNames } from './check-names.ts';
import { exampleCases } from './example-cases.ts';
import { readSuite, type SuiteSource } from './read-suite.ts';
import { type EvalReport, type EvalRun, summarise } from './report.ts';
import { runCase } from './run-case.ts';
import type { Case } from './suite.ts';
import { toolsFor } from './tools-for.ts';

export interface EvalOptions {
  /** A YAML or JSON file, or what it would hold. Default: the tools' `examples`. */
  suite?: SuiteSource;
  /** Who says the examples. Default: `customer-a`, with every permission that a tool asks for. */
  customer?: string | Customer;
  /** Runs only the cases whose name holds this text. */
  only?: string;
  /** Trials of each case. Default: 1. */
  repeat?: number;
  /** The share of cases, from 0 to 1, that must pass every trial. Default: 1. */
  threshold?: number;
  /** `real` runs the `execute` of writes. Default: `stubbed`. */
  writes?: 'stubbed' | 'real';
  /** Conversations at once. Default: 1. */
  concurrency?: number;
  onProgress?: (run: EvalRun, progress: { done: number; total: number }) => void;
}

const known = strictOptions({
  suite: z.unknown(),
  customer: z.unknown(),
  only: z.string(),
  repeat: count.max(1000),
  threshold: z.number().min(0).max(1),
  writes: z.enum(['stubbed', 'real']),
  concurrency: count,
  onProgress: hook(),
} satisfies Record<keyof EvalOptions, z.ZodType>);

/** Plays conversations to the real agent, each on a memory store of its own, and scores what the model did. */
export async function runEvals(config: SandboxConfig, options: EvalOptions = {}): Promise<EvalReport> {
  check(known, options);
  const { repeat = 1, threshold = 1, writes = 'stubbed', concurrency = 1, onProgress } = options;
  const chosen = await casesFor(config, options);
  for (const one of chosen) await checkNames(config, one);

  const slots = bulkhead(concurrency, Infinity);
  let done = 0;
  async function trialOf(one: Case, trial: number): Promise<EvalRun> {
    const run = { ...(await runCase(config, one, writes === 'real')), trial };
    onProgress?.(run, { done: ++done, total: chosen.length * repeat });
    return run;
  }
  const trials = Array.from({ length: repeat }, (_, index) => index + 1);
  const cases = await Promise.all(
    chosen.map(async (one) => ({
      name: one.name,
      runs: await Promise.all(trials.map((trial) => slots.execute(() => trialOf(one, trial)))),
    })),
  );
  return {
    model: [config.model]
      .flat()
      .map((model) => (typeof model === 'string' ? model : model.modelId))
      .join(', '),
    writes,
    ...summarise(cases, repeat, threshold),
  };
}

async function casesFor(config: SandboxConfig, { suite, customer = 'customer-a', only = '' }: EvalOptions) {
  const speaker = typeof customer === 'string' ? { id: customer } : customer;
  const all =
    suite === undefined ? exampleCases(await toolsFor(config, speaker), speaker) : await readSuite(suite);
  if (all.length === 0) throw new Error('There is nothing to run: give a suite, or give a tool `examples`.');
  const chosen = all.filter(({ name }) => name.toLowerCase().includes(only.toLowerCase()));
  if (chosen.length === 0) throw new Error(`No case has "${only}" in its name.`);
  return chosen;
}
