import { DUMP_COMMAND } from '@taintmap/core';
import { useQueryClient } from '@tanstack/react-query';
import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { FileTrigger, Label, TextArea, TextField } from 'react-aria-components';
import { problemOf } from '../api/api-error.ts';
import { useOpenScreen } from '../state/location.ts';
import { Button } from '../ui/button.tsx';
import { Callout } from '../ui/callout.tsx';
import { CodeBlock } from '../ui/code-block.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Icon } from '../ui/icon.tsx';
import { Stack } from '../ui/layout.tsx';
import { ErrorCallout, Loading } from '../ui/states.tsx';
import styles from './files.module.css';
import { fromFiles, fromText, type Given } from './gather.ts';
import { upload } from './upload.ts';

interface Props {
  /** What is being sent. A new promise starts a new upload, and ends the former one. */
  readonly given?: Promise<Given[]>;
  readonly isCompared?: boolean;
  readonly onGiven: (files: Promise<Given[]>) => void;
  readonly onClose: () => void;
}

/** The command for a dump is too long for a sentence, so it gets a block that can be copied. */
function Refusal({ error }: { readonly error: unknown }): ReactNode {
  const { message, next } = problemOf(error);
  if (!next.endsWith(DUMP_COMMAND)) return <ErrorCallout error={error} />;
  return (
    <Callout tone="danger" role="alert" title={message}>
      <CodeBlock label={next.slice(0, -DUMP_COMMAND.length)} code={DUMP_COMMAND} />
    </Callout>
  );
}

export default function UploadDialog({ given, isCompared, onGiven, onClose }: Props): ReactNode {
  const openScreen = useOpenScreen();
  const [text, setText] = useState('');
  const [failure, setFailure] = useState<{ of: Props['given']; error: unknown }>();
  const queries = useQueryClient();
  const open = useEffectEvent((source: string) => {
    onClose();
    void queries.invalidateQueries({ queryKey: ['sources'] });
    if (isCompared) openScreen('matrix', { compare: source });
    else openScreen('matrix', {}, source);
  });
  useEffect(() => {
    const sending = new AbortController();
    given
      ?.then((files) => upload(files, sending.signal))
      .then(open, (error: unknown) => setFailure({ of: given, error }));
    return () => sending.abort();
  }, [given]);

  const hasFailed = given !== undefined && failure?.of === given;
  const footer = (
    <>
      <Button onPress={onClose}>Cancel</Button>
      <Button
        variant="primary"
        isDisabled={text.trim() === ''}
        onPress={() => onGiven(Promise.resolve(fromText(text)))}
      >
        {isCompared ? 'Compare with the text' : 'Open the text'}
      </Button>
    </>
  );
  return (
    <Dialog
      title={isCompared ? 'Compare with files' : 'Open files'}
      description="They stay in this taintmap server's memory, cut down to what scheduling needs, until an hour after their last use."
      onClose={onClose}
      footer={footer}
    >
      <Stack>
        {hasFailed && <Refusal error={failure.error} />}
        <div className={styles.zone}>
          {given && !hasFailed ? (
            <Loading label="Reading" />
          ) : (
            <>
              <Icon name="upload" size={20} />
              <p>Drop a dump, manifests, a folder or a support bundle</p>
              <FileTrigger
                allowsMultiple
                onSelect={(files) => files && onGiven(Promise.resolve(fromFiles(files)))}
              >
                <Button>Choose files</Button>
              </FileTrigger>
            </>
          )}
        </div>
        <TextField className={styles.paste} value={text} onChange={setText}>
          <Label>Or paste JSON or YAML</Label>
          <TextArea rows={6} spellCheck={false} />
        </TextField>
        <CodeBlock label="To make a dump" code={DUMP_COMMAND} />
      </Stack>
    </Dialog>
  );
}
