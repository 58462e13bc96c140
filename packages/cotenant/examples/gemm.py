"""Times square bf16 matrix products in PyTorch.

Usage: python gemm.py [--carve-out] SIZE...

With --carve-out it tells cuBLASLt how many SMs it can use. Otherwise it knows nothing of the hold.
"""

import os
import sys

import torch

sizes = [int(word) for word in sys.argv[1:] if word != "--carve-out"]
if "--carve-out" in sys.argv:
    units = torch.cuda.get_device_properties(0).multi_processor_count
    torch.backends.cuda.preferred_blas_library("cublaslt")
    torch._C._set_sm_carveout_experimental(units - int(os.environ["GPU_SDK_USABLE_UNITS"]))

for size in sizes:
    a, b, c = (torch.randn(size, size, device="cuda", dtype=torch.bfloat16) for _ in range(3))
    # Short enough that the card does not lower its clock.
    count = max(4, min(500, 2**43 // size**3))
    start, end = (torch.cuda.Event(enable_timing=True) for _ in range(2))
    for _ in range(count // 4):
        torch.mm(a, b, out=c)
    start.record()
    for _ in range(count):
        torch.mm(a, b, out=c)
    end.record()
    end.synchronize()
    print(f"{size}: {2 * size**3 * count / start.elapsed_time(end) / 1e9:.1f} TFLOP/s")
