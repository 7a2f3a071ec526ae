import type { ReactNode } from 'react';
import { clockTime } from '../../shell/clock-time.ts';
import { useSearchParams } from '../../state/location.ts';
import { Button } from '../../ui/button.tsx';
import { Row, Spacer } from '../../ui/layout.tsx';
import { SearchField } from '../../ui/search-field.tsx';
import { Segmented } from '../../ui/segmented.tsx';
import { LENGTH_NAMES, paramsOf, periodOf, type Length } from './period.ts';

export const FILTERS = [
  { param: 'node', label: 'Node', icon: 'node' },
  { param: 'key', label: 'Taint key', icon: 'tag' },
  { param: 'writer', label: 'Writer', icon: 'edit' },
  { param: 'workload', label: 'Workload', icon: 'workload' },
] as const;

export function Toolbar(): ReactNode {
  const [params, setParams] = useSearchParams();
  const period = periodOf(params);
  const choose = (length: Length): void => setParams(paramsOf(length), { push: true });
  return (
    <Row>
      {FILTERS.map(({ param, label, icon }) => (
        <SearchField
          key={param}
          label={label}
          icon={icon}
          width={168}
          value={params[param] ?? ''}
          onChange={(value) => setParams({ [param]: value, page: undefined })}
        />
      ))}
      <Spacer />
      {typeof period !== 'string' && (
        <Button icon="close" tooltip="Back to the last hour" onPress={() => choose('1h')}>
          {clockTime(period.from)} to {clockTime(period.to)}
        </Button>
      )}
      <Segmented<Length | ''>
        label="Period"
        options={LENGTH_NAMES.map((name) => ({ value: name, label: name }))}
        value={typeof period === 'string' ? period : ''}
        onChange={(length) => length && choose(length)}
      />
    </Row>
  );
}
