#include <gpu/prelude.h>

// c = a × b, where a is m × k and b is k × n, all by rows. A block makes Tile × Tile elements of c, and each
// of its threads Each × Each of them. It sums in float, whatever T is.
template <typename T, int Tile, int Each>
__global__ void matmul(const T* a, const T* b, T* c, int m, int n, int k) {
  constexpr int side = Tile / Each, depth = 16;
  __shared__ float a_tile[depth][Tile + 1], b_tile[depth][Tile];
  const int x = threadIdx.x, y = threadIdx.y, top = blockIdx.y * Tile, left = blockIdx.x * Tile;
  float sums[Each][Each] = {};

  for (int start = 0; start < k; start += depth) {
    for (int at = y * side + x; at < Tile * depth; at += side * side) {
      const int a_row = top + at / depth, a_column = start + at % depth;
      const int b_row = start + at / Tile, b_column = left + at % Tile;
      a_tile[at % depth][at / depth] = a_row < m && a_column < k ? float(a[a_row * k + a_column]) : 0.0f;
      b_tile[at / Tile][at % Tile] = b_row < k && b_column < n ? float(b[b_row * n + b_column]) : 0.0f;
    }
    __syncthreads();
    for (int d = 0; d < depth; ++d)
      for (int i = 0; i < Each; ++i)
        for (int j = 0; j < Each; ++j) sums[i][j] += a_tile[d][y + i * side] * b_tile[d][x + j * side];
    __syncthreads();
  }

  for (int i = 0; i < Each; ++i) {
    for (int j = 0; j < Each; ++j) {
      const int row = top + y + i * side, column = left + x + j * side;
      if (row < m && column < n) c[row * n + column] = T(sums[i][j]);
    }
  }
}
