"""Trains a transformer or ResNet-50 in bf16, with random weights and data. It knows nothing of the hold.

Usage: python steps.py transformer|resnet STEPS
"""

import sys

import torch
from torch import nn


def convolution(inputs, outputs, size, stride=1):
    return nn.Conv2d(inputs, outputs, size, stride, size // 2, bias=False), nn.BatchNorm2d(outputs)


class Bottleneck(nn.Module):
    def __init__(self, inputs, width, stride):
        super().__init__()
        self.body = nn.Sequential(
            *convolution(inputs, width, 1), nn.ReLU(),
            *convolution(width, width, 3, stride), nn.ReLU(),
            *convolution(width, 4 * width, 1),
        )
        self.skip = nn.Sequential(*convolution(inputs, 4 * width, 1, stride) if inputs != 4 * width else ())

    def forward(self, x):
        return torch.relu(self.body(x) + self.skip(x))


def resnet50():
    """It is written out, since importing torchvision would take longer than the training."""
    layers, channels = [*convolution(3, 64, 7, 2), nn.ReLU(), nn.MaxPool2d(3, 2, 1)], 64
    for width, blocks in (64, 3), (128, 4), (256, 6), (512, 3):
        for block in range(blocks):
            layers.append(Bottleneck(channels, width, 2 if block == 0 and width > 64 else 1))
            channels = 4 * width
    return nn.Sequential(*layers, nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(channels, 1000))


name, steps = sys.argv[1], int(sys.argv[2])
torch.manual_seed(0)
with torch.device("cuda"):
    if name == "transformer":
        layer = nn.TransformerEncoderLayer(768, 12, 3072, dropout=0, activation="gelu", batch_first=True)
        layers = nn.TransformerEncoder(layer, 12, enable_nested_tensor=False)
        model = nn.Sequential(nn.Embedding(8192, 768), layers, nn.Linear(768, 8192), nn.Flatten(0, 1)).bfloat16()
        inputs = torch.randint(8192, (16, 512))
        labels = inputs.flatten()
    else:
        model = resnet50().bfloat16().to(memory_format=torch.channels_last)
        inputs = torch.randn(64, 3, 224, 224).bfloat16().to(memory_format=torch.channels_last)
        labels = torch.randint(1000, (64,))

parameters = list(model.parameters())
for _ in range(steps):
    model.zero_grad()
    loss = nn.functional.cross_entropy(model(inputs), labels)
    loss.backward()
    with torch.no_grad():
        torch._foreach_add_(parameters, [parameter.grad for parameter in parameters], alpha=-1e-3)
assert loss.isfinite().item()
