import { useChat } from '@ai-sdk/react';
import { useState } from 'react';
import type { ChatMessage } from '../../protocol/message.ts';
import { isCall, statusOf, withStaff } from '../chat/calls.ts';
import { notAmong, toMessage } from '../chat/outbox.ts';
import { RENDER_EVERY_MS, type Session } from '../chat/session.ts';
import { Announcer } from './announcer.tsx';
import { Button } from './button.tsx';
import { useText } from './look.ts';
import { Reply } from './reply.tsx';
import { Said } from './said.tsx';
import { Scroller } from './scroller.tsx';
import { useRequest } from './use-request.tsx';
import { WayForward } from './way-forward.tsx';
import { Welcome } from './welcome.tsx';

/** Earlier messages are drawn when the reader scrolls to them. Each one costs a phone time in every frame. */
const DRAWN_AT_FIRST = 12;

/** Whether the reply shows by itself that it is under way. */
function isMoving(message: ChatMessage | undefined): boolean {
  const part = message?.role === 'assistant' && message.parts.at(-1);
  return !!part && (isCall(part) ? !statusOf(part) : part.type === 'text' && part.state === 'streaming');
}

/** The conversation on screen. While an answer streams, only this part of the panel renders. */
export function Transcript({ session, canAsk }: { session: Session; canAsk: boolean }) {
  const text = useText();
  const { conversation, api } = session;
  const { messages } = useChat({ chat: conversation.chat, throttle: RENDER_EVERY_MS });
  const older = useRequest();
  const { answering, problem, stored, timeline, handoff, loaded } = conversation;
  const last = messages.at(-1);
  // The id of the first message to draw. With one that is not in the list, all are drawn.
  const [from, setFrom] = useState<string>();
  const firstId = from ?? messages.slice(-DRAWN_AT_FIRST)[0]?.id;
  if (firstId !== from) setFrom(firstId);
  const skipped = Math.max(
    0,
    messages.findIndex(({ id }) => id === firstId),
  );
  const drawn = messages.slice(skipped);
  const hasEarlier = skipped > 0 || !!timeline.older;
  const unsent = notAmong(conversation.outbox, messages);
  const empty = !last && unsent.length === 0;
  const waiting = answering ? !isMoving(last) : empty && stored && !loaded && !problem;
  const awaited = withStaff(messages).join();
  const canRetry = !answering && !handoff && messages.at(-2)?.role === 'user';
  const note = problem ? text.unsent : answering ? text.queued : undefined;
  function loadOlder() {
    setFrom('');
    if (skipped === 0) older.run(() => timeline.loadOlder());
  }

  return (
    <>
      <Scroller
        followKey={(unsent.at(-1) ?? messages.findLast(({ role }) => role === 'user'))?.id}
        firstKey={drawn[0]?.id}
        onTop={hasEarlier && !older.failure ? loadOlder : undefined}
      >
        {hasEarlier && (
          <Button kind="quiet" onClick={loadOlder}>
            {text.earlierMessages}
          </Button>
        )}
        {older.failure}
        {empty && (!stored || loaded) && !handoff && (
          <Welcome onAsk={canAsk ? (question) => session.send(question) : undefined} />
        )}
        {drawn.map((message) =>
          message.role === 'user' ? (
            <Said key={message.id} message={message} api={api} />
          ) : (
            <Reply
              key={message.id}
              message={message}
              conversation={conversation}
              decisions={message === last ? conversation.answers.decisions : undefined}
              awaited={awaited}
              canRetry={message === last && canRetry}
            />
          ),
        )}
        {waiting && (
          <p className="dots">
            <i />
            <i />
            <i />
            <span className="unseen">{answering ? text.thinking : text.loading}</span>
          </p>
        )}
        {unsent.map((one) => (
          <Said key={one.id} message={toMessage(one)} api={api} note={note} />
        ))}
        {(problem ?? !answering) && <WayForward session={session} last={last} />}
      </Scroller>
      <Announcer last={last} />
    </>
  );
}
