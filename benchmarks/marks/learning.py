"""A small U-Net, and how it is trained."""

import runpy
from itertools import pairwise, zip_longest
from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn import functional

# By its path, so that training needs none of chartdesc's dependencies.
_SORTS = runpy.run_path(str(Path(__file__).resolve().parents[2] / "chartdesc/readers/drawings/pixels/sorts.py"))
STROKES, AREAS = len(_SORTS["STROKES"]), len(_SORTS["AREAS"])
RARE = [_SORTS["AREAS"].index(sort) for sort in ("box", "violin", "cells")]
WIDTHS = (32, 48, 64, 80, 96)
CROP, BATCH = 192, 8
PIXELS_APART = 2
"""The network works on blocks of two by two pixels, which is four times as quick."""


def layer(inputs: int, outputs: int, stride: int = 1, reach: int = 1) -> nn.Module:
    convolution = nn.Conv2d(inputs, outputs, 3, stride, reach, reach, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Network(nn.Module):
    """Gives each pixel's scores as a stroke, as an area, and as a marker's centre."""

    def __init__(self) -> None:
        super().__init__()
        first, last = WIDTHS[0], WIDTHS[-1]
        self.stem = nn.Sequential(nn.Conv2d(3, first, 4, 2, 1), nn.BatchNorm2d(first), nn.ReLU(), layer(first, first))
        self.downs = nn.ModuleList(nn.Sequential(layer(a, b, 2), layer(b, b)) for a, b in pairwise(WIDTHS))
        self.wide = layer(last, last, reach=2)
        self.narrowings = nn.ModuleList(
            nn.Sequential(nn.Conv2d(b, a, 1), nn.BatchNorm2d(a)) for a, b in pairwise(WIDTHS)
        )
        self.ups = nn.ModuleList(layer(width, width) for width in WIDTHS[:-1])
        self.head = nn.Conv2d(first, (STROKES + AREAS + 1) * PIXELS_APART**2, 1)
        self.guesses = nn.ModuleList(nn.Conv2d(width, STROKES + AREAS, 1) for width in WIDTHS[1:-1])

    def forward(self, pixels: torch.Tensor) -> list[torch.Tensor]:
        """The coarse levels guess too. Without a loss of their own they learn nothing, and a box is taken for a bar."""
        # Faint differences, such as a band's, are stretched.
        levels, guesses = [self.stem(3 * pixels / (pixels.abs() + 70))], []
        for down in self.downs:
            levels.append(down(levels[-1]))
        found = levels.pop()
        found = found + self.wide(found)
        for narrow, up, guess in zip_longest(self.narrowings[::-1], self.ups[::-1], self.guesses[::-1]):
            found = up(functional.interpolate(narrow(found), scale_factor=2.0) + levels.pop())
            guesses += [guess(found)] if guess and self.training else []
        return [functional.pixel_shuffle(self.head(found), PIXELS_APART), *guesses]


class Verdicts(nn.Module):
    """The network as it is shipped."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(self, pixels: torch.Tensor) -> tuple[torch.Tensor, ...]:
        strokes, areas, centers = self.network(pixels)[0].split((STROKES, AREAS, 1), 1)
        return strokes.argmax(1).byte(), areas.argmax(1).byte(), centers[:, 0].sigmoid()


def batch_of(
    charts: list[tuple[np.ndarray, np.ndarray]], rng: np.random.Generator
) -> tuple[torch.Tensor, torch.Tensor]:
    """Crops and their labels. The pixels are given as their difference from the chart's usual colour."""
    pixels, labels = [], []
    for index in rng.integers(len(charts), size=BATCH):
        chart, usual = charts[index]
        top, left = (rng.integers(size - CROP + 1) for size in chart.shape[:2])
        crop, order = (
            chart[top : top + CROP, left : left + CROP],
            rng.permutation(3) if rng.random() < 0.3 else range(3),
        )
        pixels.append((crop[..., :3] - usual)[..., order] * (1 if usual.mean() < 128 else -1))
        labels.append(crop[..., 3:])
    return tuple(torch.from_numpy(np.ascontiguousarray(np.stack(one))).permute(0, 3, 1, 2) for one in (pixels, labels))


def chart_in(file: Path) -> tuple[np.ndarray, np.ndarray]:
    """Its usual colour is that of its rim."""
    stored = np.load(file)
    pixels = stored["pixels"]
    return np.dstack([pixels, stored["labels"]]), np.median(pixels[[2, -3]].reshape(-1, 3), axis=0).astype(np.float32)


def loss_of(scores: list[torch.Tensor], labels: torch.Tensor) -> torch.Tensor:
    strokes, areas, centers = scores[0].float().split((STROKES, AREAS, 1), 1)
    bell = torch.exp(-torch.arange(-3.0, 4).square() / 3)
    peaks = functional.conv2d(labels[:, 2:].float(), torch.outer(bell, bell)[None, None], padding=3).clamp(max=1)
    rarity = torch.tensor([1.0, *[2.5] * (STROKES - 1)])
    parts = [
        3 * functional.cross_entropy(strokes, labels[:, 0].long(), rarity),
        functional.cross_entropy(areas, labels[:, 1].long(), torch.tensor([1.0, 1, 1, 4, 4, 1, 1, 1])),
        12 * functional.binary_cross_entropy_with_logits(centers, peaks),
    ]
    for guess in scores[1:]:
        step = CROP // guess.shape[-1]
        stroke = functional.max_pool2d(labels[:, 0].float(), step).long()
        area = labels[:, 1, step // 2 :: step, step // 2 :: step].long()
        own = zip(guess.float().split((STROKES, AREAS), 1), (stroke, area), strict=True)
        parts.append(0.4 * sum(functional.cross_entropy(*pair) for pair in own))
    return torch.stack(parts)


class Muon(torch.optim.Optimizer):
    """Momentum whose steps are made orthogonal, with which the inner layers learn several times as fast."""

    def __init__(self, weights: list[torch.Tensor]) -> None:
        super().__init__(weights, {"lr": 1.0})

    @torch.no_grad()
    def step(self) -> None:
        (group,) = self.param_groups
        for weight in group["params"]:
            momentum = self.state[weight].setdefault("momentum", torch.zeros_like(weight)).lerp_(weight.grad, 0.1)
            step = weight.grad.lerp(momentum, 0.9).flatten(1).bfloat16()
            step /= step.norm() + 1e-7
            for _ in range(4):
                square = step @ step.T
                step = 3.4445 * step + (2.0315 * square @ square - 4.775 * square) @ step
            weight.mul_(1 - 0.03 * group["lr"]).sub_(step.view(weight.shape), alpha=group["lr"])


def fit(files: list[Path], steps: int, target: Path) -> None:
    torch.manual_seed(0)
    rng, network = np.random.default_rng(0), Network().to(memory_format=torch.channels_last)
    charts = list(map(chart_in, files))
    charts += [one for one in charts if np.isin(one[0][::4, ::4, 4], RARE).any()] * 2
    network.head.bias.data[-(PIXELS_APART**2) :] = -5
    inner = {one for one in network.parameters() if one.shape[2:] == (3, 3)}
    optimizers = {
        Muon([one for one in network.parameters() if one in inner]): 0.02,
        torch.optim.AdamW([one for one in network.parameters() if one not in inner], weight_decay=0): 0.004,
    }
    losses = []
    for step in range(1, steps + 1):
        pixels, labels = batch_of(charts, rng)
        with torch.autocast("cpu", torch.bfloat16):
            scores = network(pixels)
        network.zero_grad()
        (loss := loss_of(scores, labels)).sum().backward()
        nn.utils.clip_grad_norm_(network.parameters(), 3)
        for optimizer, rate in optimizers.items():
            optimizer.param_groups[0]["lr"] = rate * min(step / 40, 1, 1.5 * (1 - step / steps) + 0.01)
            optimizer.step()
        losses.append(loss.detach().numpy())
        if step % 100 == 0:
            print(step, np.mean(losses[-100:], axis=0).round(3), flush=True)
        if step % 1000 == 0 or step == steps:
            export(network, target)


def export(network: Network, target: Path) -> None:
    sides = {"pixels": {2: "height", 3: "width"}}
    example = (torch.zeros(1, 3, 64, 64),)
    torch.onnx.export(
        Verdicts(network).eval(), example, target, input_names=["pixels"], dynamic_axes=sides, dynamo=False
    )
    network.train()
