/** Text fields for a draft's lists and numbers. What was typed stays as typed for as long as it means the value. */
import { useState, type ComponentProps, type ReactNode } from 'react';
import { isSame } from './draft';
import { TextField } from './fields';

type ParsedProps<Value> = Omit<ComponentProps<typeof TextField>, 'value' | 'onChange'> & {
  value: Value;
  onChange(value: Value): void;
};

interface Notation<Value> {
  parse(text: string): Value;
  write(value: Value): string;
}

function ParsedField<Value>({
  value,
  onChange,
  parse,
  write,
  ...rest
}: ParsedProps<Value> & Notation<Value>): ReactNode {
  const [typed, setTyped] = useState<string>();
  return (
    <TextField
      value={typed !== undefined && isSame(parse(typed), value) ? typed : write(value)}
      onChange={({ target }) => {
        setTyped(target.value);
        onChange(parse(target.value));
      }}
      {...rest}
    />
  );
}

function splitList(text: string): string[] {
  return text.split(/[\s,;，；、]+/).filter(Boolean);
}

export function ListField(props: ParsedProps<string[]> & Partial<Notation<string[]>>): ReactNode {
  return (
    <ParsedField
      parse={splitList}
      write={(list) => list.join(', ')}
      autoCapitalize="off"
      spellCheck={false}
      {...props}
    />
  );
}

export function NumberField(props: ParsedProps<number> & Partial<Notation<number>>): ReactNode {
  return <ParsedField type="number" parse={Number} write={String} required {...props} />;
}
