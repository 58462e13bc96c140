import { serve } from '@gpu/core/worker';
import { endWithParent } from '../child-process.js';
import { compile, oldestArch } from './rtc-service.js';

serve({ compile, oldestArch }, endWithParent);
