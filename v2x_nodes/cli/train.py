"""`v2x train`."""

import shlex
from pathlib import Path

from v2x_nodes.cli.notes import print_notes
from v2x_nodes.cli.terminal import print_table, progress
from v2x_nodes.core.files import write_table
from v2x_nodes.core.interrupts import Interrupted, interruptible, uninterrupted
from v2x_nodes.results.labels import LABELS, figure
from v2x_nodes.results.plots import curves
from v2x_nodes.results.redaction import without_directories
from v2x_nodes.scenario.ineffective import Use
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.training.trainer import CURVE_KPIS, Trainer, claim_checkpoint

_LABELS = {"reward": "Reward per vehicle and step"} | {name: LABELS[name] for name in CURVE_KPIS}


def train_allocator(scenario: Scenario, out: Path, command: list[str]) -> None:
    with claim_checkpoint(out):
        trainer = Trainer(scenario, out, shlex.join(map(without_directories, command)))
        print_notes([scenario], Use.TRAINING)
        _train(trainer, scenario.training.episodes, out)
    best = max(trainer.curve, key=lambda point: point["reward"])
    print_table(
        [f"Episode {best['episode']}, on validation seeds", "Value"],
        [(label, figure(best[name])) for name, label in _LABELS.items()],
    )
    print(f"Checkpoint: {out}\nLearning curve: {out.with_suffix('.curve.png')}")


def _train(trainer: Trainer, episodes: int, out: Path) -> None:
    if trainer.episodes_done:
        print(f"Resuming after episode {trainer.episodes_done}.")
    try:
        with interruptible(), progress("Training", episodes) as show:
            for done in trainer.train():
                show(done)
    except Interrupted:
        print(f"Stopped after episode {trainer.episodes_done}. The same command resumes.")
        raise
    finally:
        if trainer.curve:
            with uninterrupted():
                _write_curve(trainer, out)


def _write_curve(trainer: Trainer, out: Path) -> None:
    write_table(out.with_suffix(".curve.csv"), trainer.curve)
    curves(trainer.curve, "episode", "Training episodes", _LABELS).savefig(
        out.with_suffix(".curve.png")
    )
