/** A device is worked out from the system when it is read, so past and imported days have one too. */
import { codeName, SYSTEMS } from '@/lib/protocol/codes';

export const DEVICES = ['Mobile', 'Desktop', 'Other'] as const;
export type Device = (typeof DEVICES)[number];

/** Tablets are mobile: Android's code does not tell them from phones. */
const DEVICE_OF_SYSTEM: Record<string, Device | undefined> = {
  Windows: 'Desktop',
  macOS: 'Desktop',
  Linux: 'Desktop',
  ChromeOS: 'Desktop',
  Android: 'Mobile',
  iOS: 'Mobile',
  iPadOS: 'Mobile',
  HarmonyOS: 'Mobile',
};

export function deviceOf(systemCode: number): Device {
  return DEVICE_OF_SYSTEM[codeName('os', systemCode)] ?? 'Other';
}

export function systemCodesOf(device: Device): number[] {
  return [...SYSTEMS.keys()].filter((code) => deviceOf(code) === device);
}
