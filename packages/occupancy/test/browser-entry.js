// What a web tool would import. browser.test.ts bundles it.
import { occupancy, readKernels } from '@gpu/occupancy';
import { assessKernels } from '@gpu/occupancy/report';

globalThis.gpu = { occupancy, readKernels, assessKernels };
