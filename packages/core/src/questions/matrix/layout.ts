import type { Question } from '../../base/question.ts';
import type { Node, Pod } from '../../model/records.ts';
import { Axis, type Fold } from './axis.ts';
import { columnGroupsOf, type ColumnGroup, type ColumnGroups } from './columns.ts';
import { filterRows, isLonePod, type RowClass } from './rows.ts';
import type { MatrixSpec, Views } from './spec.ts';

/** A matrix with its rows and columns numbered. No cell is judged until it is asked for. */
export interface Layout extends Views {
  readonly spec: MatrixSpec;
  readonly groups: ColumnGroups;
  readonly rows: Axis<RowClass, Pod>;
  readonly columns: Axis<ColumnGroup, Node>;
}

export function* layOut({ current, planned }: Views, spec: MatrixSpec): Question<Layout> {
  const groups = columnGroupsOf(planned, spec);
  yield;
  const classes = yield* filterRows(planned, spec, groups);
  const [openRows, openColumns] = [new Set(spec.openRows), new Set(spec.openColumns)];
  const rowFold = (row: RowClass): Fold => {
    if (row.pods.length === 0) return 'closed';
    if (spec.expand || isLonePod(row)) return 'flat';
    return openRows.has(row.workload.key) ? 'open' : 'closed';
  };
  const columnFold = ({ id }: ColumnGroup): Fold => {
    if (spec.expand) return 'flat';
    return openColumns.has(id) ? 'open' : 'closed';
  };
  return {
    current,
    planned,
    spec,
    groups,
    rows: new Axis(classes, ({ pods }) => pods, rowFold),
    columns: new Axis(groups.groups, ({ nodes }) => nodes, columnFold),
  };
}
