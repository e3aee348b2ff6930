import { isJsonObject, MemscribeError } from '@memscribe/core';

/** A value that a user has given, with the key under which to complain about it. */
export class Setting {
  readonly #value: unknown;
  readonly #key: string;

  constructor(value: unknown, key = '') {
    this.#value = value;
    this.#key = key;
  }

  get isSet(): boolean {
    return this.#value !== undefined;
  }

  /** Its members, which must be among `names`. An absent table is an empty one. */
  table<Name extends string>(...names: Name[]): Record<Name, Setting> {
    const table = this.#value ?? {};
    if (!isJsonObject(table)) return this.refuse('must be a table');
    const member = (name: string): Setting => new Setting(table[name], this.#key ? `${this.#key}.${name}` : name);
    const stray = Object.keys(table).find((name) => !names.includes(name as Name));
    if (stray !== undefined) member(stray).refuse(`is no setting; choose from ${names.join(', ')}`);
    return Object.fromEntries(names.map((name) => [name, member(name)])) as Record<Name, Setting>;
  }

  list(): Setting[] {
    const list = this.#value ?? [];
    if (!Array.isArray(list)) return this.refuse('must be an array');
    return list.map((item, index) => new Setting(item, `${this.#key}[${index}]`));
  }

  text(shape: RegExp = /./s, description = 'a string that is not empty'): string {
    return typeof this.#value === 'string' && shape.test(this.#value)
      ? this.#value
      : this.refuse(`must be ${description}`);
  }

  flag(): boolean {
    const flag = this.#value ?? false;
    return typeof flag === 'boolean' ? flag : this.refuse('must be true or false');
  }

  refuse(problem: string): never {
    throw new MemscribeError('invalid_option', `${this.#key || 'rules'} ${problem}`);
  }
}
