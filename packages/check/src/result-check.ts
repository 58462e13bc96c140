import { formatPath, reportKind, type Result } from '@gpu/report';

/** Throws an `InputError` for a result that would make the whole stored report unreadable. */
export type ResultCheck = (result: Result) => void;

/** Loading Ajv and compiling the schema take a tenth of a second, so the runner calls this while the driver starts. */
export async function prepareResultCheck(): Promise<ResultCheck> {
  const { checkSchema } = await import('@gpu/report/schema');
  const check = (...results: Result[]): void =>
    checkSchema({ schemaVersion: 1, host: { name: 'host' }, devices: [], results }, reportKind.schema, {
      locate: (path) => `${formatPath(path.slice(2))} in the verdict of ${results[0]!.id}`,
    });
  check();
  return check;
}
