import type { Session } from '../chat/session.ts';
import { fill } from '../locales/fill.ts';
import { formatBytes } from '../locales/format-bytes.ts';
import { Icon, IconButton } from './icon.tsx';
import { keepFocus } from './keep-focus.ts';
import { useLocale, useText } from './look.ts';

/** The files that will go with the next message, and why one could not. */
export function DraftFiles({ session: { draft, about } }: { session: Session }) {
  const text = useText();
  const locale = useLocale();
  const { files, uploading, refusal } = draft;
  const { bytes = 0, perMessage = 0 } = about?.attachments ?? {};
  // Only when needed: the first number that a page formats takes a slow phone a tenth of a second.
  const reasons = refusal && {
    ...text.errors,
    too_large: fill(text.fileTooLarge, { size: formatBytes(bytes, locale) }),
    too_many: fill(text.tooManyFiles, { n: perMessage }),
  };
  return (
    <>
      {reasons && (
        <p className="failure" role="alert">
          <bdi>{refusal.name}</bdi>: {reasons[refusal.code]}
        </p>
      )}
      <div className="files" aria-live="polite">
        {files.map(({ id, filename }) => (
          <span key={id} className="file">
            <Icon name="file" />
            <bdi>{filename}</bdi>
            <IconButton
              icon="close"
              label={fill(text.remove, { name: filename })}
              onClick={({ currentTarget }) => {
                keepFocus(currentTarget);
                draft.write(
                  draft.text,
                  files.filter((file) => file.id !== id),
                );
              }}
            />
          </span>
        ))}
        {uploading.map(({ name }, index) => (
          <span key={index} className="file">
            <Icon name="spinner" />
            <bdi>{name}</bdi>
            <span className="unseen">{text.running}</span>
          </span>
        ))}
      </div>
    </>
  );
}
