"""A Debian image made from packages alone, trimmed like the public slim one."""

import os
import shutil
import tempfile
from pathlib import Path

from infra.launch.shell import LaunchError, require, run, say

SUITE = "bookworm"
UNWANTED = ("usr/share/doc", "usr/share/info", "usr/share/locale", "usr/share/man")
CACHES = ("var/cache/apt", "var/lib/apt/lists")
SETTINGS = {
    "etc/dpkg/dpkg.cfg.d/slim": "force-unsafe-io\n"
    + "".join(f"path-exclude /{folder}/*\n" for folder in UNWANTED)
    + "path-include /usr/share/doc/*/copyright\n",
    "etc/apt/apt.conf.d/slim": 'Acquire::Languages "none";\n'
    'Dir::Cache::pkgcache "";\n'
    'Dir::Cache::srcpkgcache "";\n'
    'DPkg::Post-Invoke { "rm -f /var/cache/apt/archives/*.deb"; };\n',
    # Installing a server must not start it.
    "usr/sbin/policy-rc.d": "#!/bin/sh\nexit 101\n",
}


def import_debian(image: str) -> None:
    _require_debootstrap()
    # /tmp is often mounted so that nothing in it may run.
    with tempfile.TemporaryDirectory(prefix="roomsight-", dir="/var/tmp") as scratch:
        root, archive = Path(scratch, "root"), Path(scratch, "root.tar")
        run("debootstrap", "--variant=minbase", SUITE, root)
        _trim(root)
        _add_security_updates(root / "etc/apt/sources.list")
        run("tar", "--numeric-owner", "-C", root, "-cf", archive, ".")
        path = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"
        run("docker", "import", "-c", f"ENV PATH={path}", "-c", 'CMD ["bash"]', archive, image)


def _require_debootstrap() -> None:
    if os.geteuid() != 0:
        raise LaunchError(
            "Building a base image needs root, once: sudo python3 -m infra.launch build"
        )
    if not shutil.which("debootstrap") and shutil.which("apt-get"):
        say("Installing debootstrap")
        run("apt-get", "update")
        run("apt-get", "install", "--yes", "--no-install-recommends", "debootstrap")
    require("debootstrap", "to build a base image")


def _trim(root: Path) -> None:
    for folder in (*UNWANTED, *CACHES):
        for path in list((root / folder).rglob("*")):
            if path.is_file() and path.name != "copyright":
                path.unlink()
    for name, text in SETTINGS.items():
        (root / name).write_text(text)
    (root / "usr/sbin/policy-rc.d").chmod(0o755)


def _add_security_updates(sources: Path) -> None:
    mirror = sources.read_text().split()[1]
    sources.write_text(f"deb {mirror} {SUITE} main\ndeb {mirror}-security {SUITE}-security main\n")
