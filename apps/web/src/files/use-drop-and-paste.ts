import { useEffect, useEffectEvent, useState } from 'react';
import { fromDrop, fromFiles, fromText, type Given } from './gather.ts';

function holdsFiles({ dataTransfer }: DragEvent): boolean {
  return dataTransfer?.types.includes('Files') ?? false;
}

function isTyping({ target }: ClipboardEvent): boolean {
  return (
    target instanceof Element && target.closest('input, textarea, [contenteditable], [role=dialog]') !== null
  );
}

/** Takes files that are dropped, and dumps that are pasted, anywhere in the page. Tells whether files hover over it. */
export function useDropAndPaste(onGiven: (files: Promise<Given[]>) => void): boolean {
  const [isHovering, setHovering] = useState(false);
  const give = useEffectEvent(onGiven);
  useEffect(() => {
    const listening = new AbortController();
    const on = <K extends keyof WindowEventMap>(
      type: K,
      listener: (event: WindowEventMap[K]) => void,
    ): void => addEventListener(type, listener, { signal: listening.signal });
    on('dragover', (event) => {
      if (!holdsFiles(event)) return;
      event.preventDefault();
      setHovering(true);
    });
    on('dragleave', ({ relatedTarget }) => {
      if (!relatedTarget) setHovering(false);
    });
    on('drop', (event) => {
      setHovering(false);
      if (!event.dataTransfer || !holdsFiles(event)) return;
      event.preventDefault();
      give(fromDrop(event.dataTransfer));
    });
    on('paste', (event) => {
      if (!event.clipboardData || isTyping(event)) return;
      const { files } = event.clipboardData;
      const text = event.clipboardData.getData('text');
      // A stray paste of a name or a password is not sent anywhere.
      if (files.length > 0) give(Promise.resolve(fromFiles(files)));
      else if (/\bkind"?:|^(NAME|NAMESPACE|Name:)\s/m.test(text)) give(Promise.resolve(fromText(text)));
    });
    return () => listening.abort();
  }, []);
  return isHovering;
}
