"""What a small cluster cannot be made to do on cue. Scripts stand before Slurm's commands, and answer for them."""

import os
import shutil
from pathlib import Path

import pytest
from conftest import slurm
from test_farm import start


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("bin").mkdir()
    Path("p.json").write_text('{"width": 16, "height": 16, "duration": 1, "layers": []}')
    monkeypatch.setenv("PATH", f"{tmp_path}/bin:{os.environ['PATH']}")


def precede(command, lines):
    """Runs the lines, and then the real command unless they exit."""
    real = shutil.which(command)
    Path("bin", command).write_text(f'#!/bin/sh\n{lines}\nexec {real} "$@"\n')
    Path("bin", command).chmod(0o755)


def farm(*words):
    run = start("farm", "p.json", "-o", "out.mp4", *words)
    errors = run.communicate(timeout=120)[1]
    return run.returncode, errors


def test_a_silent_controller_and_a_users_variables_lose_no_shard(monkeypatch):
    monkeypatch.setenv("SQUEUE_STATES", "FAILED")
    silence = "echo 'error: Unable to contact slurm controller (connect failure)' >&2; exit 1"
    for command in ["sbatch", "squeue"]:
        precede(command, f'echo "$@" >>{command}.calls; [ "$(wc -l <{command}.calls)" -gt 2 ] || {{ {silence}; }}')
    status, errors = farm("--sbatch=--array=%1")
    assert status == 0 and "Slurm does not answer" in errors and "lost" not in errors, errors
    assert "--array=0-0%1" in Path("sbatch.calls").read_text()


@pytest.mark.parametrize("reason", ["QOSMaxCpuPerJobLimit", "InvalidAccount", "DependencyNeverSatisfied"])
def test_a_hopeless_job_on_another_cluster_is_cancelled_there(reason):
    precede("sbatch", "echo 'Submitted batch job 7 on cluster far'; exit")
    precede("squeue", f"case $* in *--clusters=far*) [ -e cancelled ] || echo '0 {reason}';; esac; exit")
    precede("scancel", 'echo "$@" >cancelled; exit')
    status, errors = farm("--sbatch=--clusters=near,far")
    assert status == 1 and f"can never start the shards ({reason})" in errors
    assert "--clusters=far" in Path("cancelled").read_text()


def test_drained_nodes_are_waited_for():
    precede("squeue", "[ -e asked ] || { touch asked; echo '0 PartitionNodeLimit'; exit; }")
    assert farm() == (0, "bipack: the shards wait in Slurm's queue: PartitionNodeLimit\n")


def test_the_folder_is_kept_if_scancel_fails():
    precede("sbatch", "exit")
    precede("squeue", "echo '0 InvalidAccount'; exit")
    precede("scancel", "echo 'Access denied' >&2; exit 1")
    status, errors = farm()
    assert status == 1 and "may still run" in errors and list(Path().glob(".*/job.sh"))


@pytest.mark.parametrize("state,limit", [("OUT_OF_MEMORY", "memory"), ("TIMEOUT", "time")])
def test_a_shard_that_was_killed_says_why(state, limit):
    precede("sbatch", "exit")
    precede("squeue", f"case $* in *--states=all*) echo '0 7 {state}';; esac; exit")
    status, errors = farm()
    assert status == 1 and errors.count(f"was killed at its {limit} limit") == 3


def test_all_of_sbatchs_error_is_kept():
    precede("sbatch", "printf 'sbatch: error: QOSMaxWall\\nsbatch: error: submission failed\\n' >&2; exit 1")
    status, errors = farm()
    assert status == 1 and "QOSMaxWall" in errors and "submission failed" in errors
    assert slurm("squeue", "--noheader") == []
