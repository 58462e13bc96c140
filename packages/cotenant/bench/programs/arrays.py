"""Holds CuPy's compiled kernels, cuBLAS, cuFFT and frees against NumPy."""

import cupy
import numpy

host = numpy.random.default_rng(0).standard_normal((512, 512))
for _ in range(3):
    device = cupy.asarray(host)
    numpy.testing.assert_allclose((device @ device).get(), host @ host, atol=1e-9)
    numpy.testing.assert_allclose(cupy.tanh(device).sum(0).get(), numpy.tanh(host).sum(0), atol=1e-9)
    numpy.testing.assert_allclose(cupy.fft.fft(device).get(), numpy.fft.fft(host), atol=1e-9)
    del device
    cupy.get_default_memory_pool().free_all_blocks()
    cupy.cuda.Device().synchronize()
print("right")
