import { type Context, Hono } from 'hono';
import { type ErrorBody, REQUEST_ERRORS } from '../../protocol/errors.ts';
import type { About } from '../../protocol/routes.ts';
import { MEDIA_TYPES, PER_MESSAGE } from '../attachments/attachments.ts';
import { createCallers } from '../identity/callers.ts';
import { Refusal } from '../refusal.ts';
import type { Runtime } from '../runtime.ts';
import { staffRoutes } from '../staff/routes.ts';
import { findById } from '../store/store.ts';
import { attachmentRoutes } from './attachment-routes.ts';
import { chatRoutes } from './chat-routes.ts';
import { consoleRoutes } from './console-routes.ts';
import type { Env } from './env.ts';
import { limitBody } from './limit-body.ts';
import { metricsRoute } from './metrics-route.ts';
import { allowOrigins } from './origins.ts';
import { streamProbe } from './stream-probe.ts';
import { visitorRoutes } from './visitor-routes.ts';
import { widgetRoutes } from './widget-routes.ts';

export function createRoutes(runtime: Runtime) {
  const { config, store, limits, logger } = runtime;
  const callers = createCallers(runtime);
  const offline = runtime.models.some(({ model }) => model.provider === 'deskhand.offline');
  const about: About = {
    offline,
    messageCharacters: limits.messageCharacters,
    attachments:
      config.attachments === false
        ? undefined
        : { mediaTypes: MEDIA_TYPES, bytes: limits.attachmentBytes, perMessage: PER_MESSAGE },
    handoff: config.handoff && true,
    guests: config.guests && true,
  };

  return new Hono<Env>({ strict: false })
    .onError((error, c) => {
      if (error instanceof Refusal) return refuse(c, error);
      logger.error('A request failed.', { path: c.req.path, error });
      return refuse(
        c,
        new Refusal('unavailable', "The request could not be served. The cause is in the server's log."),
      );
    })
    .notFound((c) => refuse(c, new Refusal('not_found', 'There is no such route.')))
    .basePath(config.basePath ?? '/')
    .route('/', widgetRoutes())
    .route('/', consoleRoutes())
    .use(allowOrigins(config.origins))
    .use((c, next) => {
      c.header('cache-control', 'no-cache, no-store, no-transform');
      c.header('x-content-type-options', 'nosniff');
      return next();
    })
    .route('/attachments', attachmentRoutes(runtime, callers))
    .use(limitBody(limits.bodyBytes))
    .get('/healthz', async (c) => {
      if (runtime.closing) throw new Refusal('unavailable', 'The server is shutting down.');
      await findById(store, 'keys', 'health');
      return c.json({ ok: true });
    })
    .get('/healthz/stream', streamProbe)
    .get('/metrics', metricsRoute(runtime))
    .get('/about', (c) => c.json(about))
    .route('/visitor', visitorRoutes(runtime, callers))
    .route('/staff', staffRoutes(runtime))
    .route('/chat', chatRoutes(runtime, callers));
}

function refuse(c: Context, { code, message, retryAt }: Refusal): Response {
  if (retryAt) c.header('retry-after', String(Math.max(1, Math.ceil((retryAt - Date.now()) / 1000))));
  return c.json<ErrorBody>({ error: { code, message } }, REQUEST_ERRORS[code]);
}
