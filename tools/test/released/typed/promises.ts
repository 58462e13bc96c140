/** What the programs in this folder mean by keeping a type. Unlike them, this file is not generated. */

/** Compiles only if nothing was lost. The error names what was. */
export type None<Lost extends never> = Lost;

type Opaque = ((...values: never[]) => unknown) | ArrayBufferView | AbortSignal | RegExp | URL;

/** A result as a program reads it, where a union of words or a list of them may have gained members. */
export type Widened<T> = T extends string
  ? string
  : T extends Opaque
    ? T
    : T extends readonly [string, ...string[]]
      ? readonly string[]
      : T extends object
        ? { readonly [Key in keyof T]: Widened<T[Key]> }
        : T;

/** The dotted names of a type's fields, to three levels. Assignment alone would not notice that an optional one went. */
export type Paths<T, Depth extends unknown[] = []> = Depth['length'] extends 3
  ? never
  : T extends Opaque
    ? never
    : T extends readonly (infer Item)[]
      ? Paths<Item, [...Depth, 0]>
      : T extends object
        ? { [Key in keyof T & string]-?: Key | `${Key}.${Paths<T[Key], [...Depth, 0]> & string}` }[keyof T & string]
        : never;

type OptionsOf<Call> = Call extends (...values: infer Values) => unknown ? Paths<Values[number], [0, 0]> : never;

/** The fields of a released function's arguments that today's does not know. */
export type LostOptions<Released, Today> = Exclude<OptionsOf<Released>, OptionsOf<Today>>;

/** The released events that today's union lacks, or has with fewer fields. */
export type LostEvents<Released, Today> = Released extends unknown
  ? [Extract<Today, Released>] extends [never]
    ? Released
    : never
  : never;
