"""The optimisation loop, which resumes from its last checkpoint to the same result."""

import random
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import torch
from torch import nn
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from extractor.encoding import piece_count
from extractor.training.examples import Example
from extractor.training.recipe import Stage
from extractor.types import ExtractorError

Report = Callable[[int, int], None]  # steps done, steps in all

CHECKPOINT_SECONDS = 120.0
_WARM_UP = 0.05


def schedule(examples: Sequence[Example], stage: Stage) -> list[list[Example]]:
    """Every batch of the run, each of sentences of like length."""
    rng = random.Random(stage.seed)
    batches = []
    for share in stage.shares:
        chosen = [e for e in examples if e.corpus == 0 or rng.random() < share]
        chosen.sort(key=lambda e: piece_count(e.window) + rng.uniform(0, 4))
        epoch = [chosen[n : n + stage.batch_size] for n in range(0, len(chosen), stage.batch_size)]
        rng.shuffle(epoch)
        batches += epoch
    return batches


def fit(
    task: nn.Module, examples: Sequence[Example], stage: Stage, checkpoint: Path, report: Report
) -> None:
    """Train `task`, and leave in it a moving average of its late weights."""
    batches = schedule(examples, stage)
    named = [(name, p) for name, p in task.named_parameters() if p.requires_grad]
    optimiser = torch.optim.AdamW(
        [
            {"params": [p for n, p in named if ".encoder." in n], "lr": stage.encoder_rate},
            {"params": [p for n, p in named if ".encoder." not in n], "lr": stage.head_rate},
        ],
        fused=True,
    )
    rates = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (_WARM_UP * len(batches)), 1 - step / len(batches))
    )
    trained = nn.ModuleDict(dict(task.named_children()))
    # The average looks back over about a tenth of the run.
    average = AveragedModel(
        trained, multi_avg_fn=get_ema_multi_avg_fn(max(0, 1 - 10 / len(batches)))
    )
    parts: dict[str, nn.Module | torch.optim.Optimizer | torch.optim.lr_scheduler.LRScheduler] = {
        "trained": trained,
        "average": average,
        "optimiser": optimiser,
        "rates": rates,
    }
    run = f"{stage.model_dump_json()} on {len(examples)} sentences"
    if checkpoint.exists():
        saved = torch.load(checkpoint, weights_only=True)
        if saved["run"] != run:
            raise ExtractorError(f"{checkpoint} is from another recipe or corpus; move it away")
        for name, part in parts.items():
            part.load_state_dict(saved[name])

    task.train()
    saved_at = time.monotonic()
    for step in range(rates.last_epoch, len(batches)):
        torch.manual_seed(stage.seed * len(batches) + step)
        loss = task(batches[step])
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_([p for _, p in named], 5.0, foreach=True)
        optimiser.step()
        rates.step()
        average.update_parameters(trained)
        if time.monotonic() - saved_at >= CHECKPOINT_SECONDS or step + 1 == len(batches):
            partial = checkpoint.with_suffix(".partial")
            torch.save({"run": run} | {n: part.state_dict() for n, part in parts.items()}, partial)
            partial.replace(checkpoint)
            saved_at = time.monotonic()
        report(step + 1, len(batches))
    trained.load_state_dict(average.module.state_dict())
    task.eval()
