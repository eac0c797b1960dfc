"""A linear layer that can train with 8-bit matrix products.

A processor with VNNI multiplies int8 matrices four times as fast as float32 ones. The master weights
and the optimiser stay in float32; only the three products of each layer are rounded.
"""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor, nn


def quantise(matrix: Tensor, dim: int) -> tuple[Tensor, Tensor]:
    """Bytes, and the scale of each slice along `dim`, whose product is nearly `matrix`."""
    scale = matrix.abs().amax(dim, keepdim=True).clamp(min=1e-20) / 127
    return (matrix * scale.reciprocal()).round().to(torch.int8), scale


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, x: Tensor, master: Tensor, weight: Tensor, weight_scale: Tensor) -> Tensor:
        x, x_scale = quantise(x, 1)
        ctx.save_for_backward(x, x_scale, weight, weight_scale)
        return torch._int_mm(x, weight.T) * x_scale * weight_scale.T

    @staticmethod
    def backward(ctx: Any, grad: Tensor) -> tuple[Tensor, Tensor, None, None]:
        # The saved scales run along the summed axis, so they are folded into the gradient first.
        x, x_scale, weight, weight_scale = ctx.saved_tensors
        rows, row_scale = quantise(grad * weight_scale.T, 1)
        columns, column_scale = quantise(grad * x_scale, 0)
        return (
            torch._int_mm(rows, weight) * row_scale,
            torch._int_mm(columns.T, x) * column_scale.T,
            None,
            None,
        )


class Linear(nn.Linear):
    """An ordinary linear layer until `round_weights` is called; call it again after every update."""

    rounded: tuple[Tensor, Tensor] | None = None

    def forward(self, input: Tensor) -> Tensor:
        if self.rounded is None:
            return super().forward(input)
        product: Tensor = _Product.apply(input.flatten(0, -2), self.weight, *self.rounded)  # type: ignore[no-untyped-call]
        return (product + self.bias).view(*input.shape[:-1], -1)


_quantise_fused = torch.compile(quantise, dynamic=True)


def round_weights(model: nn.Module) -> None:
    for layer in model.modules():
        if isinstance(layer, Linear):
            layer.rounded = _quantise_fused(layer.weight.detach(), 1)
