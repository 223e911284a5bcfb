import { AssistantChatTransport, useChatRuntime } from '@assistant-ui/ai-sdk';
import {
  AssistantRuntimeProvider,
  ComposerPrimitive,
  MessagePrimitive,
  ThreadPrimitive,
} from '@assistant-ui/react';
import { MarkdownTextPrimitive } from '@assistant-ui/react-markdown';
import type { UIMessage } from 'ai';
import { createRoot } from 'react-dom/client';
import remarkGfm from 'remark-gfm';

// A thread of assistant-ui's primitives, set for the least work: a 50 ms throttle, and no typing animation.

const PLUGINS = [remarkGfm];
const transport = new AssistantChatTransport({ api: '/chat' });

const Text = () => <MarkdownTextPrimitive remarkPlugins={PLUGINS} smooth={false} />;
const PARTS = { Text };

const Message = () => (
  <MessagePrimitive.Root className="reply">
    <MessagePrimitive.Parts components={PARTS} />
  </MessagePrimitive.Root>
);

function Chat({ earlier }: { earlier: UIMessage[] }) {
  const runtime = useChatRuntime({ transport, messages: earlier, throttle: 50 });
  return (
    <AssistantRuntimeProvider runtime={runtime}>
      <ThreadPrimitive.Root>
        <ThreadPrimitive.Viewport style={{ width: 400, height: 560, overflow: 'auto' }}>
          <ThreadPrimitive.Messages>{() => <Message />}</ThreadPrimitive.Messages>
        </ThreadPrimitive.Viewport>
        <ComposerPrimitive.Root>
          <ComposerPrimitive.Input />
        </ComposerPrimitive.Root>
      </ThreadPrimitive.Root>
    </AssistantRuntimeProvider>
  );
}

createRoot(document.body.appendChild(document.createElement('main'))).render(
  <Chat earlier={Reflect.get(window, 'earlier')} />,
);
