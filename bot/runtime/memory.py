"""Fits the allocator and the garbage collector to a long-running bot."""

import gc


def tune_memory() -> None:
    # Once glibc has freed a block this large, it keeps smaller ones for reuse. Until then it hands each
    # picture's buffers back to the kernel, and faulting them in again costs more than encoding does.
    bytes(16 * 1024 * 1024)
    # Modules never become garbage, and a request's many short-lived objects are seldom in cycles.
    gc.freeze()
    gc.set_threshold(10_000)
