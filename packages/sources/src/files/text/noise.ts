export const FENCE = /^[ \t]*(```|~~~)/;
export const LOG_START = '==== START logs for container';
export const LOG_END = '==== END logs for container';
export const DOCUMENT_MARK = /^(---|\.\.\.)(?=[\s#]|$)/;
export const HELM_SOURCE = /^# Source: (\w[\w./-]{0,500}\/(templates|crds)\/[^\r\n]{1,500}?)\s*$/;

/** `$ `, `user@host:~$ `, `[root@host ~]# `, `PS C:\> `, `➜  ~ `, or a command with no prompt before it. */
const PROMPT =
  /^(\(\S+\) )?([$%>❯➜+λ](\s|$)|[\w.-]+@[\w.-]+[^\n]{0,120}?[$#%](\s|$)|\[[\w.-]+@[^\]\n]*\] ?[$#]|(PS |[A-Z]:\\)[^>\n]*>|[~/][^\s:]* ?[$#%](\s|$)|bash-[\d.]+[$#]|(sudo )?(kubectl|oc|helm|kustomize) )/;

/** kubectl's own warnings and errors, and those of its logger. */
const COMPLAINT =
  /^(warning:|error:|Error from server|[IWEF]\d{4} \d\d:\d\d|Unable to connect|The connection to)/i;

const CHATTER =
  /^(No resources found|Cluster info dumped to|Flag --\S+ has been deprecated|Pulled: |Digest: )/;

/** A key with the name of a complaint, whose value goes on below it. */
const OPEN_KEY = /^\w+:[ \t]*([|>"'[{&#\r\n]|$)/;

export function isComplaint(line: string): boolean {
  return COMPLAINT.test(line) && !OPEN_KEY.test(line);
}

/** A line from the terminal in which the data was printed. */
export function isTerminalLine(line: string): boolean {
  return PROMPT.test(line) || isComplaint(line) || CHATTER.test(line);
}

/** What kind of text this is, where its first line shows that it is kubectl's output for people. */
export function outputForPeople(line: string): string | undefined {
  if (/^Name: {2,}\S/.test(line))
    return 'is the text of kubectl describe, which leaves out what scheduling needs';
  return /^(NAMESPACE|NAME)\s+[A-Z]/.test(line) ? TABLE : undefined;
}

export const TABLE = 'is a table, which holds no taints or tolerations';
