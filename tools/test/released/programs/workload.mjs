// A program to run beside a hold: it uses the device for a moment, and prints a figure.
import { setTimeout } from 'node:timers/promises';
import { openDevice } from '@gpu/hip-native';

const device = await openDevice();
await setTimeout(400);
await device.dispose();
console.log(42);
