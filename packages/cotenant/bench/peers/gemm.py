"""Times GEMMs in turn beside the hold kernel and beside a kernel that only sleeps, on the same units.

Usage: python gemm.py HOLD_PTX UNITS SIZE...  It prints the TFLOP/s of each round as JSON.
"""

import json
import sys
import time

import cupy
import numpy
import torch

ptx, units, sizes = sys.argv[1], int(sys.argv[2]), map(int, sys.argv[3:])
STAY_NS = 60_000_000

sleeper = cupy.RawKernel(
    r"""extern "C" __global__ void sleeper(unsigned long long stay_ns) {
      unsigned long long start, now;
      asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(start));
      do {
        __nanosleep(1000000);
        asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
      } while (now - start < stay_ns);
    }""",
    "sleeper",
)
hold = cupy.RawModule(path=ptx).get_function("hold_idle")
shared = cupy.cuda.Device().attributes["MaxSharedMemoryPerBlockOptin"]
sleeper.max_dynamic_shared_size_bytes = hold.max_dynamic_shared_size_bytes = shared

# Nothing writes to the mailbox, so the hold stays until its lease runs out.
mailbox = torch.zeros(2**15, dtype=torch.uint8).pin_memory()
relay = torch.zeros(256, dtype=torch.uint8, device="cuda")
u32, u64 = numpy.uint32, numpy.uint64
neighbours = {
    "sleeper": (sleeper, (u64(STAY_NS),)),
    "hold": (hold, (u64(mailbox.data_ptr()), u64(relay.data_ptr()), u32(units), u64(STAY_NS), u64(0), u32(0))),
}


def measure(size):
    a, b, c = (torch.randn(size, size, device="cuda", dtype=torch.bfloat16) for _ in range(3))
    torch.mm(a, b, out=c)
    count = max(2, 2**42 // size**3)
    start, end = (torch.cuda.Event(enable_timing=True) for _ in range(2))
    stream = cupy.cuda.Stream(non_blocking=True)
    rates = {name: [] for name in neighbours}
    for _ in range(11):
        for name, (kernel, arguments) in neighbours.items():
            torch.cuda.synchronize()
            with stream:
                kernel((units,), (256,), arguments, shared_mem=shared)
            time.sleep(0.002)
            start.record()
            for _ in range(count):
                torch.mm(a, b, out=c)
            end.record()
            end.synchronize()
            assert not stream.done, f"The {name} left before the GEMMs had ended."
            rates[name].append(2 * size**3 * count / start.elapsed_time(end) / 1e9)
    return rates


print(json.dumps({size: measure(size) for size in sizes}))
