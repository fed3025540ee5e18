import type { ReactNode } from 'react';

/** The `<code>` tag of a message. */
export function code(text: ReactNode): ReactNode {
  return <code className="code">{text}</code>;
}
