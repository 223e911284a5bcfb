import { convertDataContentToBase64String as toBase64 } from 'ai';
import { decodeBase64 } from 'hono/utils/encode';
import type { Attachment } from '../../protocol/routes.ts';
import type { User } from '../../tools/context.ts';
import { ownedBy } from '../identity/user.ts';
import { randomId } from '../ids.ts';
import { maskCards } from '../observe/redact.ts';
import type { CustomerMessage, Message } from '../record/message.ts';
import { Refusal } from '../refusal.ts';
import type { Runtime } from '../runtime.ts';
import { count, refuseIfCounted, WINDOWS } from '../spend.ts';
import { type Change, findById, type Store } from '../store/store.ts';
import type { AttachmentRow, ConversationRow } from '../store/tables.ts';
import { toHex } from '../to-hex.ts';

/** A file's type is read from its first bytes. What the sender calls it counts for nothing. */
const SIGNATURES = {
  'image/png': /^89504e470d0a1a0a/,
  'image/jpeg': /^ffd8ff/,
  'image/gif': /^474946383[79]61/,
  'image/webp': /^52494646.{8}57454250/,
  'application/pdf': /^255044462d/,
};

export const MEDIA_TYPES = Object.keys(SIGNATURES);
export const PER_MESSAGE = 4;

export async function upload(
  { store, limits }: Runtime,
  user: User,
  name: string,
  bytes: ArrayBuffer,
): Promise<Attachment> {
  const start = toHex(bytes.slice(0, 12));
  const [mediaType] = Object.entries(SIGNATURES).find(([, signature]) => signature.test(start)) ?? [];
  if (!mediaType) throw new Refusal('unsupported_file', 'A file must be a PNG, JPEG, GIF, WebP or PDF.');

  const id = randomId();
  const filename =
    maskCards(name.replaceAll(/[\p{C}/\\]/gu, ''))
      .slice(-100)
      .toWellFormed() || 'file';
  const file = { id, ...ownedBy(user), filename, mediaType, base64: toBase64(bytes) };
  refuseIfCounted(
    await store.commit([
      count(['attachments', ownedBy(user)], 'day', 1, limits.attachmentsPerDay),
      ...(user.kind === 'visitor'
        ? [count(['visitor bytes'], 'day', bytes.byteLength, limits.visitorBytesPerDay)]
        : []),
      {
        table: 'attachments',
        insert: { ...file, conversationId: null, expiresAt: Date.now() + WINDOWS.day },
      },
    ]),
  );
  return { id, url: `attachment:${id}`, filename, mediaType };
}

/** Fills in a message's files from the owner's own uploads, and ties them to the conversation. Any other id is refused. */
export async function attach(
  store: Store,
  { id: conversationId, tenant, owner }: ConversationRow,
  message: CustomerMessage,
) {
  const changes: Change[] = [];
  for (const file of message.files ?? []) {
    const row = await findById(store, 'attachments', file.id);
    if (
      row?.tenant !== tenant ||
      row.owner !== owner ||
      (row.conversationId ?? conversationId) !== conversationId
    ) {
      throw new Refusal('invalid_request', 'There is no such attachment. Upload it again.');
    }
    Object.assign(file, { filename: row.filename, mediaType: row.mediaType });
    changes.push({
      table: 'attachments',
      update: { conversationId, expiresAt: null },
      where: { id: file.id },
      optional: true,
    });
  }
  return changes;
}

const RECENT_MESSAGES = 10;
const PROMPT_CHARACTERS = 18_000_000;

/**
 * The bytes of the files that the model is shown, by id: recent ones, up to what providers take in a request.
 * A file that came before a failure of the model is left out, since a provider that refused it once would do so for ever.
 */
export async function filesForPrompt(store: Store, history: Message[]): Promise<Map<string, string>> {
  const files = new Map<string, string>();
  let room = PROMPT_CHARACTERS;
  for (const message of history.slice(-RECENT_MESSAGES).toReversed()) {
    if (message.role === 'assistant' && message.error === 'model_failed') break;
    for (const { id } of (message.role === 'user' && message.files) || []) {
      const base64 = (await findById(store, 'attachments', id))?.base64;
      if (base64 && (room -= base64.length) >= 0) files.set(id, base64);
    }
  }
  return files;
}

/** As a download that no browser will run. */
export function fileResponse(file: AttachmentRow | undefined): Response {
  if (!file) throw new Refusal('not_found', 'There is no such attachment.');
  const name = encodeURIComponent(file.filename).replaceAll(/['()*]/g, '_');
  return new Response(decodeBase64(file.base64), {
    headers: {
      'content-type': file.mediaType,
      'content-disposition': `attachment; filename*=UTF-8''${name}`,
      'content-security-policy': "sandbox; default-src 'none'",
    },
  });
}
