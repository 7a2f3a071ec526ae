import { isShown, refFor, UNNAMED } from '../../cluster/audience.ts';
import { quoted } from '../../cluster/foreign-text.ts';
import { writerFor } from '../../cluster/past.ts';
import type { View } from '../../cluster/view.ts';
import type { Account, Entry } from './entries.ts';
import type { Deletion, NodeWrite } from './records.ts';

/** An entry's ID is a hash of its first pod's name, so another team's pod is known only by what befell it. */
function seenDeletion({ audience }: View, deletion: Deletion): Deletion {
  if (isShown(audience, deletion)) return { ...deletion, by: deletion.by && refFor(audience, deletion.by) };
  const { type, time, actor, cause, node, taint, isInferred } = deletion;
  const name = `${cause} ${taint} ${isInferred}`;
  return { type, time, actor, cause, node, taint, isInferred, namespace: '', name, workload: UNNAMED };
}

function seenWrite(view: View, write: NodeWrite): NodeWrite {
  if (!write.edit) return write;
  const { id, user, reason } = write.edit;
  return { ...write, edit: { id, user: writerFor(view.audience, user), reason: quoted(view, reason) } };
}

/** The account for the view's audience. Filters, IDs and descriptions all start from this. */
export function seenAccount(view: View, account: Account): Account {
  if (view.audience === 'all') return account;
  const seen = (entry: Entry): Entry => ({
    ...entry,
    writes: entry.writes.map((write) => seenWrite(view, write)),
    deletions: entry.deletions.map((deletion) => seenDeletion(view, deletion)),
  });
  return { ...account, entries: account.entries.map(seen) };
}
