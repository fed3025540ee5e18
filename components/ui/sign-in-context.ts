import { createContext } from 'react';

/** Asks for the password without leaving the page, and resolves to whether there is a session again. */
export const AskToSignIn = createContext<() => Promise<boolean>>(() => Promise.resolve(false));
