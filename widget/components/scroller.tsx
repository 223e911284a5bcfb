import { type ReactNode, useEffect, useLayoutEffect, useRef, useState } from 'react';
import { IconButton } from './icon.tsx';
import { useText } from './look.ts';

const NEAR_PX = 24;
const NEAR_TOP_PX = 200;

interface Props {
  followKey: unknown;
  /** It changes when content is added above. */
  firstKey: unknown;
  onTop: (() => void) | undefined;
  children: ReactNode;
}

/** Follows growing content while the reader is at the bottom, and again whenever `followKey` changes. */
export function Scroller({ followKey, firstKey, onTop, children }: Props) {
  const text = useText();
  const viewport = useRef<HTMLDivElement>(null);
  const position = useRef({ following: true, top: 0, fromEnd: 0 });
  const [away, setAway] = useState(false);

  useEffect(() => {
    const element = viewport.current;
    if (!element) return undefined;
    position.current.following = true;
    // An observer runs after layout, so following forces none.
    const observer = new ResizeObserver(() => {
      if (position.current.following) element.scrollTop = element.scrollHeight;
    });
    for (const box of [element, ...element.children]) observer.observe(box);
    return () => observer.disconnect();
  }, [followKey]);

  useLayoutEffect(() => {
    const element = viewport.current;
    if (element && !position.current.following)
      element.scrollTop = element.scrollHeight - position.current.fromEnd;
  }, [firstKey]);

  function onScroll({ scrollTop: top, scrollHeight, clientHeight }: HTMLElement) {
    // Content can grow between our scroll and its event, so only a move upwards counts as leaving.
    const following =
      scrollHeight - top - clientHeight < NEAR_PX ||
      (position.current.following && top >= position.current.top);
    position.current = { following, top, fromEnd: scrollHeight - top };
    setAway(!following);
    // Tabbing to the first button scrolls here too, and must not take that button away.
    if (
      !following &&
      top < NEAR_TOP_PX &&
      !viewport.current?.querySelector('.transcript > :first-child:focus')
    )
      onTop?.();
  }

  function jump() {
    viewport.current?.focus();
    viewport.current?.scrollTo({ top: viewport.current.scrollHeight });
  }

  return (
    <div className="scroller">
      <div
        ref={viewport}
        className="viewport"
        part="transcript"
        role="log"
        aria-live="off"
        aria-label={text.conversation}
        // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- Safari scrolls by keyboard only what has the focus.
        tabIndex={0}
        onScroll={(event) => onScroll(event.currentTarget)}
      >
        <div className="transcript">{children}</div>
      </div>
      {away && <IconButton className="icon-button jump" icon="down" label={text.jump} onClick={jump} />}
    </div>
  );
}
