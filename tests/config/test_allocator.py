import platform
import subprocess
import sys

import pytest

from tests.support.server import ROOT

KEPT_MIB = """
import sys, argon2, psutil
from config import allocator

if sys.argv[1:]:
    allocator.configure()
before = psutil.Process().memory_info().rss
for _ in range(2):
    argon2.PasswordHasher(memory_cost=19 * 1024, time_cost=1, parallelism=1).hash("secret")
print((psutil.Process().memory_info().rss - before) // 2**20)
"""


def kept_mib(*arguments):
    return int(subprocess.check_output([sys.executable, "-c", KEPT_MIB, *arguments], cwd=ROOT))


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="The settings are glibc's")
def test_the_memory_of_a_password_hash_is_given_back():
    assert kept_mib("configured") < 10 < kept_mib()
