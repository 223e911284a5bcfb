import type { About, Attachment } from '../../protocol/routes.ts';
import type { Host } from '../host/host.ts';
import type { ChatOptions } from '../host/options.ts';
import { savedFor } from '../host/saved.ts';
import { en } from '../locales/en.ts';
import { loadWords, type Words } from '../locales/load-words.ts';
import { Api, OPAQUE } from './api.ts';
import { Conversation } from './conversation.ts';
import { Draft } from './draft.ts';
import type { Owner } from './owner.ts';
import { noteSelection } from './page-tools.ts';
import { pollForStaff } from './poll-for-staff.ts';
import { Unread } from './unread.ts';

/** While an answer streams, views are drawn no more often than this. */
export const RENDER_EVERY_MS = 50;

// A phone that comes back from another app fires one of these, and which one differs by browser.
const WAKE_EVENTS = ['visibilitychange', 'pageshow', 'online', 'focus'];

/** The chat on one page: who is here, and which conversation they are in. It does nothing until `open`. */
export class Session implements Owner {
  readonly host: Host;
  readonly api: Api;
  readonly draft = new Draft(this);
  readonly unread: Unread;
  conversation: Conversation;
  about: About | undefined;
  words: Words = { text: en, locale: 'en' };
  /** Goes up at every change. */
  revision = 0;
  readonly #listeners = new Set<() => void>();
  #life: AbortController | undefined;
  #tabs: BroadcastChannel | undefined;
  #visible = false;
  #polling = false;
  /** Whose conversation and draft these are: by their token, and by the site's word. */
  #holder: { customer?: string; userId?: ChatOptions['userId'] } = {};
  /** A message that goes out at once, until its request has found who is signed in. */
  #justWritten: string | undefined;

  constructor(host: Host) {
    this.host = host;
    this.api = new Api(host, () => this.#checkHolder());
    this.unread = new Unread(host);
    this.conversation = new Conversation(this);
  }

  subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  changed(): void {
    if (!this.#life) return;
    this.unread.update(this.conversation, this.#visible);
    if (this.conversation.awaitsStaff && !this.#polling) {
      this.#polling = true;
      void pollForStaff(this, this.#life.signal).finally(() => (this.#polling = false));
    }
    this.revision++;
    for (const listener of this.#listeners) listener();
  }

  /** Takes up the saved conversation, and catches up whenever the customer comes back or another tab has news. */
  open(): void {
    const { signal } = (this.#life = new AbortController());
    const wake = () => {
      const wanted = this.#visible || this.conversation.awaitsStaff || this.unread.count > 0;
      if (wanted && !document.hidden) void this.refresh();
    };
    for (const type of WAKE_EVENTS) addEventListener(type, wake, { signal });
    document.addEventListener('selectionchange', () => this.host.options.readPage && noteSelection(), {
      signal,
    });
    // Another tab's message can arrive before its change to storage does.
    addEventListener(
      'storage',
      ({ key, oldValue }) => oldValue && key?.startsWith('deskhand:conversation') && wake(),
      { signal },
    );
    this.#tabs = new BroadcastChannel('deskhand');
    this.#tabs.onmessage = wake;
    this.#show(savedFor(this.host).get('conversation'));
  }

  close(): void {
    this.#life?.abort();
    this.tellTabs();
    this.#tabs?.close();
    this.#life = this.#tabs = undefined;
    this.draft.uploading = [];
    this.conversation.close();
  }

  tellTabs(): void {
    this.#tabs?.postMessage(0);
  }

  setVisible(visible: boolean): void {
    this.#visible = visible;
    if (this.host.options.readPage) noteSelection();
    const { stored, loaded, problem, chat } = this.conversation;
    const firstReadIsUnderWay = stored && !loaded && !problem && !chat.lastMessage;
    if (visible) void this.refresh(!firstReadIsUnderWay);
  }

  async translate(): Promise<void> {
    const { options } = this.host;
    const words = await loadWords(options);
    if (options !== this.host.options) return this.translate();
    this.words = words;
    this.changed();
  }

  /** Reads who is signed in, and then the conversation. */
  async refresh(readAgain = true): Promise<void> {
    void this.translate();
    // Both are asked for again: `about` at the next refresh, and the token by the request that reports its failure.
    if (!this.about) this.#readAbout().catch(() => {});
    // The site's word needs no token, which may be slow to come, or fail.
    this.#checkHolder();
    const identified = await this.api.identify().then(
      () => true,
      () => false,
    );
    if (!this.#life) return;
    if (identified) this.draft.restore();

    const { chat, stored, outbox, answering } = this.conversation;
    const savedId = savedFor(this.host).get('conversation');
    const movedInAnotherTab = savedId !== (stored ? chat.id : undefined) && outbox.length === 0 && !answering;
    if (movedInAnotherTab) this.#show(savedId);
    else if (readAgain) this.conversation.refresh();
  }

  send(text: string, files?: Attachment[]): void {
    if (!this.conversation.answering) this.#justWritten = text;
    this.conversation.send(text, files);
  }

  async signIn(): Promise<void> {
    const { signIn } = this.host.options;
    if (typeof signIn === 'string') return location.assign(signIn);
    await signIn?.();
    await this.refresh();
  }

  /** Goes to one of the caller's conversations, or to a new one. */
  switchTo(id?: string): void {
    savedFor(this.host).set('conversation', id);
    savedFor(this.host).set('seen');
    this.#show(id);
    this.tellTabs();
  }

  giveBack(text: string, files: Attachment[]): void {
    this.draft.write(text, files);
  }

  gone(): void {
    const saved = savedFor(this.host);
    const { outbox } = this.conversation;
    // Before `boot` has brought `getToken`, a customer's conversation only looks gone.
    if (this.host.options.getToken ?? saved.get('visitor')) saved.set('conversation');
    this.#show();
    for (const { text, files } of outbox) this.conversation.send(text, files);
  }

  /** Any request may be the first to find that the customer has gone. Only what was written since is the next one's. */
  #checkHolder() {
    if (!this.#life) return;
    const { userId } = this.host.options;
    const before = this.#holder;
    const replaced = before.userId != null && before.userId !== userId;
    if (replaced) this.api.customer = undefined;
    const { customer } = this.api;
    const written = this.#justWritten;
    this.#holder = { customer, userId };
    this.#justWritten = undefined;

    // A JWT that follows an unreadable token is a sign-in: the other was an error page, or the like.
    const stays = before.customer === OPAQUE ? customer : !before.customer || before.customer === customer;
    if (stays && !replaced) return;
    this.#forgetCustomer();
    if (written && !replaced) this.conversation.send(written);
  }

  #forgetCustomer() {
    const saved = savedFor(this.host);
    // Another tab may have noticed first, and what is saved is then the next person's.
    if (saved.get('conversation') === this.conversation.chat.id) saved.clear();
    this.#show(saved.get('conversation'));
    this.tellTabs();
    this.draft.clear();
  }

  #show(savedId?: string) {
    this.conversation.close();
    this.conversation = new Conversation(this, savedId);
    this.conversation.refresh();
  }

  async #readAbout() {
    this.about = await this.api.about();
    this.changed();
  }
}
