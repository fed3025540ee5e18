/** Pages that a site sends its visitors to, to pay or sign in. Coming back from one must not take the credit for a sale. */
const RETURN_HOSTS = [
  'checkout.stripe.com',
  'billing.stripe.com',
  'buy.stripe.com',
  'hooks.stripe.com',
  'paypal.com',
  'alipay.com',
  'tenpay.com',
  'accounts.google.com',
  'appleid.apple.com',
  'login.microsoftonline.com',
  'login.live.com',
  'oauth.telegram.org',
];

/** With their subdomains. */
export function isReturnHost(host: string): boolean {
  return RETURN_HOSTS.some((listed) => `.${host}`.endsWith(`.${listed}`));
}
