import { addElement, emptyRegisters } from '@/lib/bots/store/sketch/registers';

/** A sketch of the elements `prefix + from` up to, and without, `prefix + to`. */
export function sketchOf(prefix: string, from: number, to: number) {
  const registers = emptyRegisters();
  for (let number = from; number < to; number++) addElement(registers, prefix + number);
  return registers;
}
