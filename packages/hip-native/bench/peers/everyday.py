"""The everyday work in CuPy. For each line, `WORK SIZE TIMES CALLS`, it prints the median cost of a call in µs.

Usage: everyday.py CUBIN
"""

import functools
import random
import statistics
import sys
import time

import cupy
import numpy

module = cupy.RawModule(path=sys.argv[1])
stream = cupy.cuda.Stream(non_blocking=True).use()


@functools.cache
def call_of(work, size):
    """Everything that can be made once is, so that CuPy shows its best."""
    if work == "wait":
        kernel = module.get_function("spin" if size else "empty")
        arguments = (numpy.uint64(size),) if size else ()

        def wait():
            kernel((1,), (1,), arguments)
            stream.synchronize()

        return wait
    if work == "pool":
        return functools.partial(cupy.cuda.alloc, size)
    if work == "compile":
        source = 'extern "C" __global__ void scale(float* data) { data[threadIdx.x] *= %d; }'
        return lambda: cupy.RawModule(code=source % random.getrandbits(30)).get_function("scale")

    array = numpy.random.default_rng().integers(256, size=size, dtype=numpy.uint8)
    memory = cupy.asarray(array)

    def write():
        memory.set(array)
        stream.synchronize()

    return {"write": write, "read": functools.partial(memory.get, out=array), "read-new": memory.get}[work]


for line in sys.stdin:
    work, *numbers = line.split()
    size, times, calls = map(int, numbers)
    call = call_of(work, size)
    costs = []
    for _ in range(times):
        start = time.perf_counter()
        for _ in range(calls):
            call()
        costs.append((time.perf_counter() - start) * 1e6 / calls)
    print(statistics.median(costs), flush=True)
