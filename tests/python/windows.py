"""Makes this process refuse what Windows refuses an ordinary account, on a share without hard links."""

import errno
import fcntl
import os
import shutil
import tempfile
from pathlib import Path

import psutil


def require_closed(*paths):
    opened = [Path(file.path) for file in psutil.Process().open_files()]
    for path in map(Path, paths):
        if not path.is_symlink() and any(file.is_relative_to(path.resolve()) for file in opened):
            raise PermissionError(errno.EACCES, "The file is being used by another process", str(path))


def refuse_as_windows(patch=setattr, may_link=False):
    real = dict(vars(os))

    def no_link(*arguments, **settings):
        raise OSError(errno.EINVAL, "A required privilege is not held by the client")

    def open_file(path, *arguments, **settings):
        if Path(path).is_dir():
            raise PermissionError(errno.EACCES, "Permission denied", str(path))
        return real["open"](path, *arguments, **settings)

    def fsync(handle):
        if fcntl.fcntl(handle, fcntl.F_GETFL) & os.O_ACCMODE == os.O_RDONLY:
            raise OSError(errno.EBADF, "Bad file descriptor")
        real["fsync"](handle)

    def replace(source, target):
        require_closed(source, target)
        if Path(target).is_dir():  # or a link to one
            raise PermissionError(errno.EACCES, "Access is denied", str(target))
        real["replace"](source, target)

    def rename(source, target):
        if os.path.lexists(target):
            raise FileExistsError(errno.EEXIST, "Cannot create a file when that file already exists", str(target))
        replace(source, target)

    def unlink(path, **settings):
        require_closed(path)
        real["unlink"](path, **settings)

    calls = {"link": no_link, "open": open_file, "fsync": fsync, "replace": replace, "rename": rename, "unlink": unlink}
    for name, call in (calls if may_link else calls | {"symlink": no_link}).items():
        patch(os, name, call)
    patch(tempfile, "TemporaryFile", tempfile.NamedTemporaryFile)  # as there: it is removed once it is closed
    patch(shutil, "_use_fd_functions", False)
