import json
import shutil
import signal
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def studio(bipack: str, folder: Path, project: object) -> Iterator[str]:
    """Serves a project, with no draft or proxy from an earlier run, and gives its address."""
    shutil.rmtree(folder / ".bipack", ignore_errors=True)
    file = folder / "studio.json"
    file.write_text(json.dumps(project, indent=2))
    # The studio would open a faulty project too, and never send a frame.
    subprocess.run([bipack, "check", file], check=True, stdout=subprocess.DEVNULL)
    with subprocess.Popen([bipack, "studio", file], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            assert server.stdout
            yield server.stdout.readline().decode().strip()
        finally:
            server.send_signal(signal.SIGINT)


def median_milliseconds(work: Callable[[int], object], values: list[int]) -> str:
    times = []
    for value in values:
        # Lets the player finish what it reads ahead, as it would while a person looks.
        time.sleep(0.1)
        start = time.perf_counter()
        work(value)
        times.append(1000 * (time.perf_counter() - start))
    return f"{statistics.median(times):.0f} ms"
