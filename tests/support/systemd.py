"""A real systemd, in namespaces of its own, on a copy-on-write view of this machine that lives in memory.

It shares the network, so that tests can use loopback, but may not configure it. It knows only the units
that it is given, the journal, and D-Bus, which `systemd-run --wait` needs. Starting it takes root.
"""

import os
import subprocess
from pathlib import Path

import psutil

from tests.support.server import wait_for

MANAGER = Path("/lib/systemd/systemd")
NO_CAPABILITIES = "-audit_control,-mknod,-net_admin,-sys_boot,-sys_module,-sys_rawio,-sys_time,-syslog"

BOOT = f"""
mount -t tmpfs tmpfs memory
mkdir memory/upper memory/work memory/root
mount -t overlay -o lowerdir=/,upperdir=memory/upper,workdir=memory/work overlay memory/root
cd memory/root

for folder in dev run opt tmp var/lib etc/systemd/system usr/lib/systemd/system \\
    usr/lib/systemd/system-generators; do
    mount -t tmpfs -o mode=755 tmpfs $folder
done
chmod 1777 tmp
for device in null zero full random urandom tty; do
    touch dev/$device
    mount --bind /dev/$device dev/$device
done
mkdir dev/pts dev/shm
mount -t devpts -o newinstance,ptmxmode=666 devpts dev/pts
ln -s pts/ptmx dev/ptmx
mount -t proc proc proc
mount --bind -o ro proc/sys proc/sys
mount -t sysfs -o ro sysfs sys
mount -t cgroup2 cgroup2 sys/fs/cgroup

units=usr/lib/systemd/system
cp /$units/dbus.s* /$units/systemd-journald.s* $units
printf '[Unit]\\nDefaultDependencies=no\\n' | tee $units/sysinit.target > $units/basic.target
printf '[Unit]\\nWants=systemd-journald.service dbus.service\\n' > $units/multi-user.target

while [ $# -gt 0 ]; do
    mkdir -p ".$2"
    mount --bind -o ro "$1" ".$2"
    shift 2
done

pivot_root . mnt
umount --lazy /mnt
exec env -i container=test setpriv --bounding-set={NO_CAPABILITIES} {MANAGER} --unit=multi-user.target
"""


def cgroups():
    """Where this process is in the cgroup v2 tree, if it may add to it."""
    for mount in psutil.disk_partitions(all=True):
        if mount.fstype == "cgroup2" and os.access(mount.mountpoint, os.W_OK):
            own = Path("/proc/self/cgroup").read_text().rpartition("0::")[2].strip()
            return Path(mount.mountpoint + own)
    return None


class Machine:
    """Booted by `with`. `shared` maps folders inside it to folders of ours, which it may only read."""

    namespaces = ("--pid", "--mount", "--uts", "--ipc", "--cgroup")

    def __init__(self, folder, shared):
        self.folder, self.shared = folder, shared

    @classmethod
    def is_allowed(cls):
        if os.geteuid() != 0 or not cgroups():
            return False
        return subprocess.run(["unshare", *cls.namespaces, "--fork", "true"]).returncode == 0

    def __enter__(self):
        (self.folder / "memory").mkdir()
        self.cgroup = cgroups() / f"tessera-test-{os.getpid()}"
        self.cgroup.mkdir()
        join = ["sh", "-ec", 'echo $$ > "$0/cgroup.procs"; exec "$@"', self.cgroup]
        mounts = [path for inside, ours in self.shared.items() for path in (ours, inside)]
        with (self.folder / "log").open("w") as log:
            self.process = subprocess.Popen(
                [*join, "unshare", *self.namespaces, "--kill-child", "sh", "-ec", BOOT, "boot", *mounts],
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        try:
            self.manager = wait_for(self._manager, what="systemd to start")
            wait_for(self._is_up, what="systemd to answer")
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.process.wait()
        wait_for(lambda: "populated 0" in (self.cgroup / "cgroup.events").read_text(), what="systemd to end")
        for folder, _, _ in os.walk(self.cgroup, topdown=False):
            os.rmdir(folder)

    def run(self, script, check=True, stdin=""):
        """What a shell script prints, run as root inside."""
        enter = ["nsenter", f"--target={self.manager.pid}", *self.namespaces]
        result = subprocess.run(
            [*enter, "bash", "-ec", script],
            env={"PATH": "/usr/sbin:/usr/bin"},
            input=stdin,
            capture_output=True,
            text=True,
            timeout=120,
        )
        assert result.returncode == 0 or not check, result.stdout + result.stderr
        return result.stdout.strip()

    def write(self, path, text, mode=0o644):
        self.run(f"mkdir -p {Path(path).parent}; cat > {path}; chmod {mode:o} {path}", stdin=text)

    def show(self, unit, name):
        return self.run(f"systemctl show --value --property={name} {unit}")

    def _manager(self):
        assert self.process.poll() is None, (self.folder / "log").read_text()
        children = psutil.Process(self.process.pid).children()
        return next((child for child in children if child.name() == "systemd"), None)

    def _is_up(self):
        return self._manager() and self.run("systemctl is-active dbus", check=False) == "active"
