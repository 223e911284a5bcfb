import type { TurnErrorCode } from '../../protocol/errors.ts';
import type { TurnContext, User } from '../../tools/context.ts';
import type { Catalog } from '../gateway/catalog.ts';
import { ledger } from '../gateway/ledger.ts';
import type { Span } from '../observe/trace.ts';
import { noLease, putMessage } from '../record/conversation.ts';
import type { Call, CallState, Message, Reply } from '../record/message.ts';
import type { Runtime } from '../runtime.ts';
import { type Change, findById } from '../store/store.ts';
import type { ConversationRow } from '../store/tables.ts';
import { closeReply, type Ending } from './close-reply.ts';
import { Pulse } from './pulse.ts';

/** The turn can write nothing more: it has lost its lease, or the store has failed. */
export class LostTurn extends Error {}

export interface TurnSetup {
  runtime: Runtime;
  facts: TurnContext;
  /** The conversation as this turn leased it. */
  row: ConversationRow;
  /** The messages before the reply. */
  history: Message[];
  reply: Reply;
  catalog: Catalog;
  /** What staff had switched off when the turn began. */
  toolsOff: Set<string>;
  browserTools: string[];
  /** The attachments that the model is shown, in base64 by id. */
  files: Map<string, string>;
}

/** One stretch of work on a reply. It holds the conversation's lease, and every write of the turn goes through it. */
export class Turn {
  readonly runtime: Runtime;
  readonly facts: TurnContext;
  readonly row: ConversationRow;
  readonly history: Message[];
  readonly catalog: Catalog;
  readonly browserTools: string[];
  readonly toolsOff: Set<string>;
  readonly files: Map<string, string>;
  reply: Reply;
  span: Span | undefined;
  abortedAs: 'stopped' | TurnErrorCode | undefined;
  /** Wakes readers whenever `reply` changes. */
  readonly pulse = new Pulse();

  readonly #aborter = new AbortController();
  readonly #ended = Promise.withResolvers<void>();
  readonly #heartbeat: ReturnType<typeof setInterval>;
  #lastSave: Promise<unknown> = Promise.resolve();
  #unsaved: Change[] = [];
  #inDoubt: LostTurn | undefined;

  constructor(setup: TurnSetup) {
    ({ runtime: this.runtime, facts: this.facts, row: this.row, history: this.history } = setup);
    ({ reply: this.reply, catalog: this.catalog, browserTools: this.browserTools } = setup);
    ({ toolsOff: this.toolsOff, files: this.files } = setup);
    this.runtime.turns.set(this.row.id, this);
    this.#heartbeat = setInterval(() => void this.#beat(), this.runtime.limits.leaseMs / 5);
  }

  get user(): User {
    return this.facts.user;
  }

  get conversationId(): string {
    return this.facts.conversationId;
  }

  get signal(): AbortSignal {
    return this.#aborter.signal;
  }

  get ended(): Promise<void> {
    return this.#ended.promise;
  }

  /** Aborts the model and reads. A write that has started runs to its end. */
  abort(reason: 'stopped' | TurnErrorCode): void {
    this.abortedAs ??= reason;
    this.#aborter.abort();
  }

  /** Aborts because of an error. An error that follows from an earlier abort is of no interest. */
  fail(reason: TurnErrorCode, error: unknown): undefined {
    if (!this.signal.aborted) this.log('error', `A turn failed: ${reason}.`, { error });
    this.abort(reason);
  }

  log(level: 'warn' | 'error', message: string, details?: Record<string, unknown>): void {
    this.runtime.logger[level](message, {
      conversationId: this.conversationId,
      traceId: this.reply.traceId,
      ...details,
    });
  }

  /** Shows a change that is harmless to lose. The next save stores it. */
  show(call: Call, state: CallState): void {
    call.state = state;
    this.pulse.wake();
  }

  /** Adds changes to the next save. */
  saveLater(changes: Change[]): void {
    this.#unsaved.push(...changes);
  }

  async save(): Promise<void> {
    await this.#commit(() => ({ reply: this.reply }));
  }

  /** Stores a call's move and only then shows it. Returns the conflict, and moves nothing, if a key is taken or a counter is full. */
  move(call: Call, to: Partial<Call>, alongside: Change[] = []): Promise<Change | undefined> {
    return this.#commit(() => {
      const moved = { ...call, ...to };
      const steps = this.reply.steps.map((step) => step.map((part) => (part === call ? moved : part)));
      const changes = [...ledger(this, call, moved), ...alongside];
      return { reply: { ...this.reply, steps }, changes, saved: () => Object.assign(call, to) };
    });
  }

  /** Stores how the turn ended, and gives up the lease. */
  async end(ending: Ending): Promise<void> {
    clearInterval(this.#heartbeat);
    try {
      await this.#commit(() => {
        const { reply, changes } = closeReply(this.row, this.reply, ending);
        return { reply, changes, release: true, saved: () => (this.reply = reply) };
      });
    } catch (error) {
      // Whoever opens the conversation next finds the lease run out, and stores the same ending.
      this.log('error', 'The end of a turn could not be stored.', { error });
      this.reply = closeReply(this.row, this.reply, 'interrupted').reply;
    }
    if (this.runtime.turns.get(this.row.id) === this) this.runtime.turns.delete(this.row.id);
    this.pulse.wake();
    this.#ended.resolve();
  }

  /** Keeps the lease and the text so far, and looks for a stop that another node has received. */
  async #beat(): Promise<void> {
    try {
      await this.save();
      const row = await findById(this.runtime.store, 'conversations', this.row.id);
      if (row?.stopLease === this.row.lease) this.abort('stopped');
    } catch (error) {
      this.fail('interrupted', error);
    }
  }

  /** Saves go one at a time, and each is prepared when its time comes, so that none undoes another. */
  #commit(prepare: () => Save): Promise<Change | undefined> {
    const saving = this.#lastSave.then(async () => {
      if (this.#inDoubt) throw this.#inDoubt;
      const { reply, changes = [], release, saved } = prepare();
      const { id, lease } = this.row;
      const update = release ? noLease() : { leaseUntil: Date.now() + this.runtime.limits.leaseMs };
      const unsaved = this.#unsaved.splice(0);
      const conflict = await this.runtime.store
        .commit([
          { table: 'conversations', update, where: { id, lease } },
          putMessage(id, reply),
          ...changes,
          ...unsaved,
        ])
        .catch((cause: unknown) => {
          const lost = new LostTurn('The store failed.', { cause });
          // It may have been made all the same. A later save would then undo its message and leave its other rows.
          if (changes.length + unsaved.length > 0) this.#inDoubt = lost;
          throw lost;
        });
      if (conflict?.table === 'conversations' || conflict?.table === 'actions') {
        throw new LostTurn('Another turn has taken over the conversation.');
      }
      if (conflict) this.saveLater(unsaved);
      else if (saved) {
        saved();
        this.pulse.wake();
      }
      return conflict;
    });
    this.#lastSave = saving.catch(() => {});
    return saving;
  }
}

interface Save {
  reply: Reply;
  changes?: Change[];
  release?: true;
  saved?: () => void;
}
