import { useState } from 'react';

interface Adding {
  isOpen: boolean;
  /** Of the destination that was just added, if it has one. It is shown this once. */
  secret: string | undefined;
  open(): void;
  close(secret?: string): void;
}

/** The state of a form that adds a destination. */
export function useAdding(isOpenAtFirst = false): Adding {
  const [state, setState] = useState<{ isOpen: boolean; secret?: string }>({ isOpen: isOpenAtFirst });
  return {
    isOpen: state.isOpen,
    secret: state.secret,
    open: () => setState({ isOpen: true }),
    close: (secret) => setState({ isOpen: false, secret }),
  };
}
