import { packError, type Reply, type Request, type Service } from './messages.js';

/** The call that began last, to which progress belongs. */
let currentCall = 0;

function send(reply: Reply): void {
  // A parent that has gone cannot be told, and this process is about to end.
  process.send!(reply, () => {});
}

/** In a worker process: tells the `onProgress` of the call that began last. */
export function reportProgress(value?: unknown): void {
  send({ type: 'progress', id: currentCall, value });
}

/**
 * Makes this process answer the calls of the `WorkerProcess` that started it, and end when its parent does.
 *
 * @param prepare - Runs before the first call, which gets its error. A worker that uses a GPU passes the binding's
 *   `endWithParent`, since a process that is stuck in a driver never hears that its parent has gone.
 */
export function serve<Methods extends Service<Methods>>(service: Methods, prepare?: () => void): void {
  const answer = async ({ id, method, values }: Request): Promise<void> => {
    try {
      prepare?.();
      prepare = undefined;
      currentCall = id;
      send({ type: 'answer', id, value: await service[method as keyof Methods](...(values as never[])) });
    } catch (error) {
      send({ type: 'thrown', id, error: packError(error) });
    }
  };
  process.on('message', (request: Request) => void answer(request));
  process.once('disconnect', () => process.exit());
}
