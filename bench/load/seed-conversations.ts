import { sqliteStore } from 'deskhand/node';
import { newRow, putMessage } from '../../server/record/conversation.ts';
import { newReply } from '../../server/record/message.ts';
import type { Change } from '../../server/store/store.ts';
import { EARLIER_ANSWER, QUESTION } from './workload.ts';

/** Conversation `chat-n` belongs to `customer-n`. */
export async function seedConversations(file: string, count: number, turns: number): Promise<void> {
  const store = sqliteStore(file);
  const changes: Change[] = [];
  for (let index = 0; index < count; index++) {
    const row = {
      ...newRow(`chat-${index}`, { tenant: 'default', owner: `customer:customer-${index}` }),
      title: QUESTION,
    };
    const messages = Array.from({ length: turns }, (_, turn) => [
      putMessage(row.id, {
        role: 'user',
        id: `asked-${turn}`,
        position: 2 * turn,
        at: row.createdAt,
        text: QUESTION,
      }),
      putMessage(row.id, {
        ...newReply(2 * turn + 1, {}),
        status: 'done',
        steps: [[{ type: 'text', text: EARLIER_ANSWER, done: true }]],
      }),
    ]);
    changes.push({ table: 'conversations', insert: row }, ...messages.flat());
    if (changes.length > 5000 || index === count - 1) await store.commit(changes.splice(0));
  }
  await store.close();
}
