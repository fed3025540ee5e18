/** The part of pino that the library code uses. Never pass it a request, an address, a user agent or a raw id. */
export interface Log {
  info(fields: object, message: string): void;
  warn(fields: object, message: string): void;
  error(fields: object, message: string): void;
}
