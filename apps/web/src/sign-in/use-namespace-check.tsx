import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { checkNamespace } from '../api/session.ts';
import { Button } from '../ui/button.tsx';
import { TextField } from '../ui/text-field.tsx';

/** A form's fields, and what to do when it is submitted. */
export function useNamespaceCheck(onGranted?: () => void): { fields: ReactNode; submit: () => void } {
  const [text, setText] = useState('');
  const { mutate, data, isPending, reset } = useMutation({
    mutationFn: checkNamespace,
    onSuccess: (refusal) => refusal ?? onGranted?.(),
  });
  const onChange = (value: string): void => {
    setText(value);
    reset();
  };
  const fields = (
    <>
      <TextField label="Namespace" autoFocus mono value={text} onChange={onChange} error={data} />
      <Button type="submit" variant="primary" isPending={isPending} isDisabled={text.trim() === ''}>
        Check it now
      </Button>
    </>
  );
  return { fields, submit: () => mutate(text.trim()) };
}
