import { serve } from '@gpu/core/worker';
import { endWithParent } from '@gpu/hip-native';
import { listDevices, run } from './service.js';

serve({ listDevices, run }, endWithParent);
