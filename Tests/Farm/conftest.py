"""A private Slurm cluster of two nodes on loopback, with its own configuration, munge key and ports."""

import getpass
import os
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import pytest

CONFIGURATION = """
ClusterName=bipack
SlurmctldHost={host}(127.0.0.1)
SlurmctldPort={ports[0]}
SlurmUser={user}
SlurmdUser={user}
AuthType=auth/munge
AuthInfo=socket={folder}/munge.socket
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
StateSaveLocation={folder}
SlurmdSpoolDir={folder}/%n
SlurmctldPidFile={folder}/controller.pid
SlurmdPidFile={folder}/%n.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
ReturnToService=2
NodeName=one NodeHostname={host} NodeAddr=127.0.0.1 Port={ports[1]} CPUs=1
NodeName=two NodeHostname={host} NodeAddr=127.0.0.1 Port={ports[2]} CPUs=1
PartitionName=render Nodes=ALL Default=YES State=UP
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def wait_for(read, seconds=60):
    deadline = time.monotonic() + seconds
    while not (value := read()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.1)
    return value


def slurm(*words):
    return subprocess.run(words, capture_output=True, text=True).stdout.split()


@pytest.fixture(scope="session", autouse=True)
def cluster():
    # Not under pytest's folder, where the path of a socket would be too long.
    with tempfile.TemporaryDirectory() as name, pytest.MonkeyPatch.context() as patch:
        folder = Path(name)
        folder.chmod(0o755)
        (folder / "key").touch(0o600)
        (folder / "key").write_bytes(os.urandom(128))
        host, ports = socket.gethostname().split(".")[0], [free_port() for _ in range(3)]
        (folder / "slurm.conf").write_text(
            CONFIGURATION.format(folder=folder, host=host, ports=ports, user=getpass.getuser())
        )
        patch.setenv("SLURM_CONF", str(folder / "slurm.conf"))
        patch.setenv("PATH", os.environ["PATH"] + ":/usr/sbin")
        files = {"key-file": "key", "socket": "munge.socket", "pid-file": "munge.pid", "seed-file": "munge.seed"}
        daemons = [
            subprocess.Popen(["munged", "--foreground", "--force", *(f"--{k}={folder / v}" for k, v in files.items())])
        ]
        try:
            wait_for((folder / "munge.socket").exists)
            for call in [["slurmctld", "-D"], ["slurmd", "-D", "-N", "one"], ["slurmd", "-D", "-N", "two"]]:
                daemons.append(subprocess.Popen(call))
            wait_for(lambda: slurm("sinfo", "--noheader", "--Node", "--format=%T") == ["idle", "idle"])
            yield
        finally:
            for daemon in reversed(daemons):
                daemon.terminate()
                daemon.wait()
