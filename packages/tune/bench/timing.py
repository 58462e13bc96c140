"""The witnesses of timing.ts. `timing.py triton|RUNS CASES` runs each case, a launch of timing.hip, through CuPy."""
import json
import pathlib
import sys

import cupy

module = cupy.RawModule(code=pathlib.Path(__file__).with_name("timing.hip").read_text())


def launcher(case):
    kernel = module.get_function(case["kernel"])
    argument = cupy.uint64(case["ns"]) if "ns" in case else cupy.ones(case["bytes"] // 4, cupy.float32)
    return lambda: kernel((case["grid"],), (case["block"],), (argument,))


mode, cases = sys.argv[1], json.loads(sys.argv[2])
if mode == "triton":
    from triton.testing import do_bench

    print(json.dumps([do_bench(launcher(case), return_mode="median") for case in cases]))
else:
    # ncu is the parent, and times each of these launches.
    for case in cases:
        launch = launcher(case)
        for _ in range(int(mode)):
            launch()
    cupy.cuda.Device().synchronize()
