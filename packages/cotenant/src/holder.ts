/** The process that opens the device for a launcher, so that a driver that hangs or crashes can be ended. */
import { endWithParent } from '@gpu/hip-native';
import { HolderService, type Answer, type Question } from './holder/service.js';

const service = new HolderService();

async function answer({ id, method, argument }: Question): Promise<Answer> {
  try {
    if (method === 'open') endWithParent();
    return { id, value: await service[method](argument as never) };
  } catch (error) {
    const { name, code, message } = error as NodeJS.ErrnoException;
    return { id, error: { name, code, message } };
  }
}

process.on('message', (question: Question) => void answer(question).then((reply) => process.send!(reply)));
