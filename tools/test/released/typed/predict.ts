import { occupancy, suggestBlockSize } from '@gpu/occupancy';

const kernel = { arch: 'H100', registers: 200 };
const { blocksPerUnit, limiters, next } = occupancy({ ...kernel, blockSize: 128 });
console.log(blocksPerUnit, limiters); // 2 [ 'registers' ]
console.log(next?.summary); // 168 registers or fewer: 3 blocks
console.log(suggestBlockSize({ ...kernel, units: 132 })); // { blockSize: 256, minGridSize: 132 }
