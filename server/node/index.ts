export { modelFromEnv } from './model-from-env.ts';
export { pacedFetch } from './paced-fetch.ts';
export { type PostgresOptions, postgresStore } from './postgres-store.ts';
export { type RunningServer, serve, type ServeOptions } from './serve.ts';
export { sqliteStore } from './sqlite-store.ts';
