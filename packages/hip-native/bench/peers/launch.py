"""The launch loop in cuda.core or CuPy. For each line of input it prints the median cost of a launch in µs.

Usage: launch.py cuda.core|CuPy CUBIN BATCHES LAUNCHES
"""

import statistics
import sys
import time

import numpy

library, cubin = sys.argv[1:3]
batches, launches = map(int, sys.argv[3:5])
# Everything that can be made once is, so that each library shows its best.
factor, count = numpy.float32(1), numpy.int32(32)

if library == "CuPy":
    import cupy

    kernel = cupy.RawModule(path=cubin).get_function("scale")
    stream = cupy.cuda.Stream(non_blocking=True).use()
    arguments = (cupy.empty(32, cupy.float32), factor, count)
    wait = stream.synchronize

    def batch():
        for _ in range(launches):
            kernel((1,), (32,), arguments)

else:
    from cuda.core import Device, LaunchConfig, ObjectCode, launch

    device = Device()
    device.set_current()
    kernel = ObjectCode.from_cubin(cubin).get_kernel("scale")
    stream = device.create_stream()
    data = device.allocate(128, stream=stream)
    config = LaunchConfig(grid=1, block=32)
    wait = stream.sync

    def batch():
        for _ in range(launches):
            launch(stream, config, kernel, data, factor, count)


for _ in sys.stdin:
    costs = []
    for _ in range(batches):
        start = time.perf_counter()
        batch()
        costs.append((time.perf_counter() - start) * 1e6 / launches)
        wait()
    print(statistics.median(costs), flush=True)
