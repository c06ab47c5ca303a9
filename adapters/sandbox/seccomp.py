"""The system calls that are refused under bubblewrap, as the classic BPF program that its `--seccomp` takes.

The memory cap is a limit on one process. So the filter allows threads but no second process, and no memory that
the cap does not count. A limit on processes would not do: the kernel exempts root from it.
"""

import errno
import struct

# By machine: its AUDIT_ARCH value in linux/audit.h, and its column in the table of calls.
MACHINES = {"x86_64": (0xC000003E, 0), "aarch64": (0xC00000B7, 1)}

_CALLS = {
    "clone": (56, 220),
    "clone3": (435, 435),
    "mmap": (9, 222),
    "socket": (41, 198),
}
_REFUSED = {
    "fork": (57, None),
    "vfork": (58, None),
    "unshare": (272, 97),
    "memfd_create": (319, 279),
    "memfd_secret": (447, 447),
    "shmget": (29, 194),
    "semget": (64, 190),
    "msgget": (68, 186),
    "add_key": (248, 217),
    "request_key": (249, 218),
    "keyctl": (250, 219),
    "bpf": (321, 280),
    "perf_event_open": (298, 241),
    "userfaultfd": (323, 282),
    "io_uring_setup": (425, 425),
}

# Offsets in struct seccomp_data.
_NUMBER = 0
_ARCHITECTURE = 4
_FIRST_ARGUMENT = 16
_FOURTH_ARGUMENT = 40

_LOAD = 0x20
_AND = 0x54
_JUMP_IF_EQUAL = 0x15
_JUMP_IF_AT_LEAST = 0x35
_RETURN = 0x06

_X32_CALLS = 0x40000000
_CLONE_THREAD = 0x10000
_SHARED_ANONYMOUS = 0x21  # MAP_SHARED | MAP_ANONYMOUS
_NAMESPACED_FAMILIES = (1, 2, 10)  # AF_UNIX, AF_INET, AF_INET6. Others, such as AF_VSOCK, can reach outside.


def _step(operation: int, value: int, skip_if_true: int = 0, skip_if_false: int = 0) -> list[bytes]:
    return [struct.pack("=HBBI", operation, skip_if_true, skip_if_false, value)]


def _allow() -> list[bytes]:
    return _step(_RETURN, 0x7FFF0000)


def _refuse(error: int = errno.EPERM) -> list[bytes]:
    return _step(_RETURN, 0x00050000 | error)


def _if_equal(value: int, then: list[bytes]) -> list[bytes]:
    return _step(_JUMP_IF_EQUAL, value, skip_if_false=len(then)) + then


def _if_flags(argument: int, flags: int, then: list[bytes]) -> list[bytes]:
    return _step(_LOAD, argument) + _step(_AND, flags) + _if_equal(flags, then)


def program(machine: str) -> bytes:
    architecture, column = MACHINES[machine]
    number = {name: numbers[column] for name, numbers in _CALLS.items()}

    steps = _step(_LOAD, _ARCHITECTURE) + _step(_JUMP_IF_EQUAL, architecture, skip_if_true=1) + _refuse()
    steps += _step(_LOAD, _NUMBER) + _step(_JUMP_IF_AT_LEAST, _X32_CALLS, skip_if_false=1) + _refuse()
    for numbers in _REFUSED.values():
        refused = numbers[column]
        if refused is not None:
            steps += _if_equal(refused, _refuse())

    # A filter cannot read clone3's flags. Told that it does not exist, the C library uses clone.
    steps += _if_equal(number["clone3"], _refuse(errno.ENOSYS))
    steps += _if_equal(number["clone"], _if_flags(_FIRST_ARGUMENT, _CLONE_THREAD, _allow()) + _refuse())
    steps += _if_equal(number["mmap"], _if_flags(_FOURTH_ARGUMENT, _SHARED_ANONYMOUS, _refuse()) + _allow())

    by_family = _step(_LOAD, _FIRST_ARGUMENT)
    for family in _NAMESPACED_FAMILIES:
        by_family += _if_equal(family, _allow())
    steps += _if_equal(number["socket"], by_family + _refuse(errno.EAFNOSUPPORT))
    return b"".join(steps + _allow())
