"""What is lost to faults, and how soon work resumes. See docs/benchmarks.md."""

from collections import Counter

from tests.chaos.resumption import CASES, seconds_to_resume
from tests.chaos.run import run_chaos
from tests.chaos.stage import STORES

SEEDS, FAULTS = (1, 2), 54


def measure(folder):
    total, breaches = Counter(), []
    for stores in STORES:
        for seed in SEEDS:
            result = run_chaos(seed, FAULTS, stores)
            total.update(result.counts)
            breaches += result.breaches
            (folder / f"chaos-{stores}-{seed}.log").write_text(result.log, encoding="utf-8")
            yield f"{stores}, seed {seed}: {result.counts}; breaches: {result.breaches or 'none'}"
    yield ", ".join(f"{name} {count}" for name, count in total.items())
    yield f"{len(breaches)} breaches in {total['faults']} faults; target none in 200"
    for case in CASES:
        yield f"{case}: resumed in {seconds_to_resume(case):.1f} s; target 30"
