"""Fits a small network through torch.compile with CUDA graphs, and holds the loss against eager mode's."""

import copy

import torch
from torch import nn

torch.manual_seed(0)
eager = nn.Sequential(nn.Linear(256, 512), nn.GELU(), nn.Linear(512, 1)).cuda()
twin = copy.deepcopy(eager)
x = torch.randn(1024, 256, device="cuda")
y = x[:, :8].sum(1, keepdim=True)


def fit(model, forward):
    optimizer = torch.optim.SGD(model.parameters(), lr=0.02)
    losses = []
    for _ in range(60):
        optimizer.zero_grad()
        loss = nn.functional.mse_loss(forward(x), y)
        loss.backward()
        optimizer.step()
        losses.append(loss.item())
    return torch.tensor(losses)


expected = fit(eager, eager)
seen = fit(twin, torch.compile(twin, mode="reduce-overhead"))
torch.testing.assert_close(seen, expected, rtol=1e-2, atol=1e-3)
assert seen[-1] < seen[0] / 10
print(f"right: loss {seen[0]:.3f} to {seen[-1]:.3f}")
