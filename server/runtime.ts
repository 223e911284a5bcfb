import type { LanguageModelV4 } from '@ai-sdk/provider';
import { gateway, type LanguageModel, wrapLanguageModel } from 'ai';
import type { TurnContext } from '../tools/context.ts';
import { checkConfig } from './check-config.ts';
import type { AgentConfig } from './config.ts';
import { ResultCache } from './gateway/cache.ts';
import { type Catalog, catalogSource } from './gateway/catalog.ts';
import { createKeyedHash } from './gateway/keyed-hash.ts';
import type { Guards } from './gateway/resilience.ts';
import { type Limits, resolveLimits } from './limits.ts';
import { type Logger, redactingLogger } from './observe/logger.ts';
import { createMetrics, type Metrics } from './observe/metrics.ts';
import { createTotals, type Totals } from './observe/totals.ts';
import type { Store } from './store/store.ts';
import type { Turn } from './turn/turn.ts';
import { webhookSender } from './upkeep/webhook.ts';

/** What the parts of one agent share. */
export interface Runtime {
  config: AgentConfig;
  store: Store;
  limits: Limits;
  logger: Logger;
  metrics: Metrics | undefined;
  totals: Totals;
  sendWebhook: ReturnType<typeof webhookSender>;
  /** In order of preference. One that has just failed is passed over until `downUntil`. */
  models: { model: LanguageModelV4; downUntil: number }[];
  catalogFor: (turn: TurnContext) => Promise<Catalog>;
  hash: (...parts: unknown[]) => Promise<string>;
  guards: Guards;
  cache: ResultCache;
  /** The turns that this process is running, by conversation. */
  turns: Map<string, Turn>;
  closing: boolean;
}

export function createRuntime(config: AgentConfig): Runtime {
  const models = [config.model].flat();
  if (models.length === 0 || !models.every(Boolean)) {
    throw new Error('createAgent needs a `model`: an AI SDK model, or offlineModel() to try it.');
  }
  if (!config.store)
    throw new Error('createAgent needs a `store`: sqliteStore(path), or memoryStore() for tests.');
  checkConfig(config);
  const logger = redactingLogger(config.logger ?? console);
  const metrics = config.metrics && createMetrics();
  const totals = createTotals(config.store);
  return {
    config,
    store: measured(config.store, totals, metrics),
    totals,
    sendWebhook: webhookSender(config.webhook),
    logger,
    metrics,
    limits: resolveLimits(config.limits),
    models: models.map((model) => ({ model: resolveModel(model), downUntil: 0 })),
    catalogFor: catalogSource(config, logger),
    hash: createKeyedHash(config.store),
    guards: new Map(),
    cache: new ResultCache(),
    turns: new Map(),
    closing: false,
  };
}

/** A name is looked up as the SDK does it, and wrapping brings an older provider's model up to the current interface. */
const resolveModel = (model: LanguageModel): LanguageModelV4 =>
  wrapLanguageModel({
    model:
      typeof model === 'string'
        ? (globalThis.AI_SDK_DEFAULT_PROVIDER ?? gateway).languageModel(model)
        : model,
    middleware: [],
  });

/** Totals and metrics are counted from rows as they are committed, so the two cannot disagree. */
function measured(store: Store, totals: Totals, metrics: Metrics | undefined): Store {
  return {
    find: (table, query) => store.find(table, query),
    close: () => store.close(),
    async commit(changes) {
      const conflict = await store.commit(changes);
      for (const change of conflict ? [] : changes) {
        totals.observe(change);
        if (change.table === 'audit' && 'insert' in change) metrics?.record(change.insert);
      }
      return conflict;
    },
  };
}
