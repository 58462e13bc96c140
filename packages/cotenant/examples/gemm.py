"""Times square bf16 matrix products in PyTorch. It knows nothing of the hold.

Usage: python gemm.py SIZE...
"""

import sys

import torch

for size in map(int, sys.argv[1:]):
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
