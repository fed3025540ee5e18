import { z } from 'zod';
import { acceptInvitation } from '@/lib/accounts/invitations';
import { MAX_PASSWORD_LENGTH, MIN_PASSWORD_LENGTH } from '@/lib/accounts/password-limits';
import { findPerson, throttleSubject } from '@/lib/accounts/people';
import { unlockShare } from '@/lib/accounts/share-passwords';
import { findShare } from '@/lib/accounts/shares';
import { defineRoute } from '@/lib/api/route';
import { done, DONE } from '@/lib/api/schemas';
import { notFound } from '@/lib/common/errors';

const email = z.string().trim().toLowerCase().max(254);
const givenPassword = z.string().max(MAX_PASSWORD_LENGTH);
const newPassword = givenPassword.min(MIN_PASSWORD_LENGTH, `must have at least ${MIN_PASSWORD_LENGTH} characters`);
const linkToken = z.string().max(100).describe('The last part of the link.');

function setCookies(replyHeaders: Headers, cookies: string[]): typeof DONE {
  for (const cookie of cookies) replyHeaders.append('set-cookie', cookie);
  return DONE;
}

export const authRoutes = [
  defineRoute({
    method: 'POST',
    path: '/auth/sign-in',
    summary: 'Sign in and get a session cookie',
    access: 'public',
    body: z.object({ email, password: givenPassword }),
    reply: done,
    async handle({ services, body, address, replyHeaders }) {
      const accounts = await services.accounts();
      const sessions = await accounts.sessions();
      const subject = await throttleSubject(accounts, body.email);
      const signIn = (): Promise<string[]> => sessions.signIn(body.email, body.password);
      return setCookies(replyHeaders, await accounts.throttle.attempt(subject, address, signIn));
    },
  }),
  defineRoute({
    method: 'POST',
    path: '/auth/sign-out',
    summary: 'End the session',
    access: 'public',
    reply: done,
    async handle({ services, request, replyHeaders }) {
      const sessions = await (await services.accounts()).sessions();
      return setCookies(replyHeaders, await sessions.signOut(request.headers));
    },
  }),
  defineRoute({
    method: 'POST',
    path: '/auth/join',
    summary: 'Create an account from the set-up link or an invitation, and sign in',
    access: 'public',
    body: z.object({
      token: linkToken,
      email: email.pipe(z.email('must be an email address')),
      password: newPassword,
    }),
    status: 201,
    reply: done,
    async handle({ services, body, replyHeaders }) {
      const accounts = await services.accounts();
      await acceptInvitation(accounts, body.token, body);
      return setCookies(replyHeaders, await (await accounts.sessions()).signIn(body.email, body.password));
    },
  }),
  defineRoute({
    method: 'POST',
    path: '/auth/unlock-share',
    summary: 'Give a share link’s password and get the cookie that opens it',
    access: 'public',
    body: z.object({ token: linkToken, password: givenPassword }),
    reply: done,
    async handle({ services, body, address, baseUrl, replyHeaders }) {
      const accounts = await services.accounts();
      const share = await findShare(accounts, body.token);
      if (!share) throw notFound('share link');
      const unlock = (): Promise<string> => unlockShare(accounts, share, body.password, baseUrl);
      return setCookies(replyHeaders, [await accounts.throttle.attempt(`share ${share.id}`, address, unlock)]);
    },
  }),
  defineRoute({
    method: 'PUT',
    path: '/account/password',
    summary: 'Change your password and end your other sessions',
    access: 'self',
    body: z.object({ currentPassword: givenPassword, newPassword }),
    reply: done,
    async handle({ services, caller, request, body, address, replyHeaders }) {
      const accounts = await services.accounts();
      const person = caller.userId && (await findPerson(accounts, caller.userId));
      if (!person) throw notFound('account');
      const sessions = await accounts.sessions();
      const subject = await throttleSubject(accounts, person.email);
      const change = (): Promise<string[]> =>
        sessions.changePassword(request.headers, body.currentPassword, body.newPassword);
      return setCookies(replyHeaders, await accounts.throttle.attempt(subject, address, change));
    },
  }),
];
