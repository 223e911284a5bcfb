import { useChat } from '@ai-sdk/react';
import { DefaultChatTransport, type UIMessage } from 'ai';
import { marked } from 'marked';
import { memo, useEffect, useMemo, useRef, useState } from 'react';
import { createRoot } from 'react-dom/client';
import Markdown from 'react-markdown';
import remarkGfm from 'remark-gfm';

// The AI SDK cookbook's chat with memoised Markdown: a 50 ms throttle, and only the block that changes is parsed again.

const PLUGINS = [remarkGfm];
const transport = new DefaultChatTransport({ api: '/chat' });

const Block = memo(({ source }: { source: string }) => <Markdown remarkPlugins={PLUGINS}>{source}</Markdown>);

const Message = memo(({ text }: { text: string }) => {
  const blocks = useMemo(() => marked.lexer(text).map(({ raw }) => raw), [text]);
  return (
    <div className="reply">
      {blocks.map((source, index) => (
        <Block key={index} source={source} />
      ))}
    </div>
  );
});

function Chat({ earlier }: { earlier: UIMessage[] }) {
  const { messages, sendMessage } = useChat({ transport, messages: earlier, throttle: 50 });
  const [draft, setDraft] = useState('');
  const log = useRef<HTMLDivElement>(null);
  useEffect(() => {
    log.current?.scrollTo(0, log.current.scrollHeight);
  }, [messages]);
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        void sendMessage({ text: draft });
        setDraft('');
      }}
    >
      <div ref={log} style={{ width: 400, height: 560, overflow: 'auto' }}>
        {messages.map(({ id, parts }) => (
          <Message key={id} text={parts.map((part) => ('text' in part ? part.text : '')).join('')} />
        ))}
      </div>
      <input value={draft} onChange={({ target }) => setDraft(target.value)} />
    </form>
  );
}

createRoot(document.body.appendChild(document.createElement('main'))).render(
  <Chat earlier={Reflect.get(window, 'earlier')} />,
);
