import { cookies } from 'next/headers';
import { chooseTheme, THEME_COOKIE, type Theme } from './theme';

export async function readTheme(): Promise<Theme> {
  return chooseTheme((await cookies()).get(THEME_COOKIE)?.value);
}
