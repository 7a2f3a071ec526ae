import { counted, EFFECTS } from '@taintmap/core';
import { useId, type ReactNode } from 'react';
import { useQuestion } from '../../api/use-question.ts';
import { ComboBox } from '../../ui/combo-box.tsx';
import { EFFECT_LOOKS } from '../../ui/effects.ts';
import { Icon } from '../../ui/icon.tsx';
import { withKeyText, type Draft, type Reading } from './draft.ts';
import styles from './editor.module.css';

interface Props {
  readonly draft: Draft;
  readonly errors: Reading['errors'];
  readonly autoFocus: boolean;
  readonly onChange: (draft: Draft) => void;
}

export function TaintFields({ draft, errors, autoFocus, onChange }: Props): ReactNode {
  const group = useId();
  const keys = useQuestion('POST /sources/:source/plan/suggestions', {}).data?.keys ?? [];
  const known = keys.find(({ key }) => key === draft.key);
  return (
    <>
      <div className={styles.pair}>
        <ComboBox
          label="Key"
          mono
          autoFocus={autoFocus}
          placeholder="dedicated"
          options={keys.map(({ key, nodes }) => ({
            value: key,
            detail: nodes > 0 ? `On ${counted(nodes, 'node')}` : 'Well known',
          }))}
          value={draft.key}
          error={errors.key}
          onChange={(text) => onChange(withKeyText(draft, text))}
        />
        <ComboBox
          label="Value"
          mono
          placeholder="optional"
          options={(known?.values ?? []).map((value) => ({ value }))}
          value={draft.value}
          error={errors.value}
          onChange={(value) => onChange({ ...draft, value })}
        />
      </div>
      {known?.meaning && <p className="muted">{known.meaning}</p>}
      <fieldset className={styles.group}>
        <legend>Effect</legend>
        <div className={styles.effects}>
          {EFFECTS.map((effect) => (
            <label key={effect} className={styles.effect} data-tone={EFFECT_LOOKS[effect].tone}>
              <input
                type="radio"
                name={group}
                checked={draft.effect === effect}
                onChange={() => onChange({ ...draft, effect })}
              />
              <strong>
                <Icon name={EFFECT_LOOKS[effect].icon} size={12} /> {effect}
              </strong>
              <span>
                {EFFECT_LOOKS[effect].meaning}
                {effect === 'NoExecute' && ' Disruption budgets are ignored.'}
              </span>
            </label>
          ))}
        </div>
      </fieldset>
    </>
  );
}
