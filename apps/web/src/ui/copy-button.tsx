import { useEffect, useState, type ReactNode } from 'react';
import { Button, type ButtonProps } from './button.tsx';
import { copyText } from './clipboard.ts';

const OUTCOME_SHOWN_MS = 1800;
const OUTCOMES = {
  copied: { icon: 'check', text: 'Copied' },
  failed: { icon: 'alert', text: 'Could not copy' },
} as const;

interface Props extends Omit<ButtonProps, 'children' | 'onPress'> {
  readonly text: string | (() => string | Promise<string>);
  readonly label?: string;
  readonly iconOnly?: boolean;
}

export function CopyButton({ text, label = 'Copy', iconOnly, icon = 'copy', ...props }: Props): ReactNode {
  const [outcome, setOutcome] = useState<(typeof OUTCOMES)[keyof typeof OUTCOMES]>();
  useEffect(() => {
    const timer = outcome && setTimeout(() => setOutcome(undefined), OUTCOME_SHOWN_MS);
    return () => clearTimeout(timer);
  }, [outcome]);
  const copy = async (): Promise<void> => {
    try {
      const isCopied = await copyText(typeof text === 'string' ? text : await text());
      setOutcome(isCopied ? OUTCOMES.copied : OUTCOMES.failed);
    } catch {
      setOutcome(OUTCOMES.failed);
    }
  };
  const bare = iconOnly ? ({ variant: 'ghost', 'aria-label': label, tooltip: label } as const) : {};
  return (
    <>
      <Button {...bare} {...props} icon={outcome?.icon ?? icon} onPress={() => void copy()}>
        {iconOnly ? undefined : label}
      </Button>
      <span className="visually-hidden" aria-live="polite">
        {outcome?.text}
      </span>
    </>
  );
}
