import { createInterface } from 'node:readline';

export interface DemoAccount {
  url: string;
  email: string;
  password: string;
}

/** Reads what `footfall demo` prints, until it has told its address and how to sign in. */
export async function readDemoAccount(output: NodeJS.ReadableStream): Promise<DemoAccount> {
  let printed = '';
  for await (const line of createInterface(output)) {
    printed += `${line}\n`;
    const [, url, email, password] = /listening on (\S+).*Email: +(\S+).*Password: +(\S+)/s.exec(printed) ?? [];
    if (url && email && password) return { url, email, password };
  }
  throw new Error(`The demo did not start:\n${printed}`);
}
