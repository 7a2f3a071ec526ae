import { inventoryOf } from '../../../kubernetes/devices/inventory.ts';
import { memoize } from '../../../base/memoize.ts';
import type { Plain } from '../../../model/records.ts';
import type { Rule } from '../rule.ts';
import { culprits } from '../wording.ts';

const rulesInEffect = memoize(
  ({ devices }: ReturnType<typeof inventoryOf>) =>
    new Set(devices.flatMap(({ taints }) => taints.map(({ rule }) => rule))),
);

export const deviceRuleScope: Rule<Plain<'DeviceTaintRule'>> = {
  id: 'device-rule-scope',
  severity: 'warning',
  summary: 'A DeviceTaintRule that selects every device, or none',
  subjects: (view) => view.all('DeviceTaintRule').values(),
  check(rule, view) {
    const selector = rule.spec?.deviceSelector;
    if (selector && Object.keys(selector).length === 0) return [{ cause: 'all', objects: [rule] }];
    const inventory = inventoryOf(view);
    const isKnown =
      view.isComplete('ResourceSlice') && inventory.devices.every(({ doubt }) => doubt === undefined);
    const isIdle = !selector || (isKnown && !rulesInEffect(inventory).has(rule.name));
    return isIdle ? [{ cause: 'none', objects: [rule] }] : [];
  },
  describe(hits) {
    const who = culprits(hits, 'DeviceTaintRule');
    return hits[0].cause === 'all'
      ? {
          message: `${who.text} ${who.verb('has', 'have')} an empty deviceSelector, which taints every device of every driver.`,
          fix: 'Name the driver, the pool or the device in deviceSelector.',
        }
      : {
          message: `${who.text} ${who.verb('selects', 'select')} no device, so nothing is tainted.`,
          fix: 'Compare the driver, pool and device in deviceSelector with the ResourceSlices, or delete the rule.',
        };
  },
};
