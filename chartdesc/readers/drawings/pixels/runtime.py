"""onnxruntime, without its telemetry."""

import os
from importlib import import_module
from types import ModuleType


def onnxruntime() -> ModuleType:
    """It reports to its maker unless the variable is set before it is imported. A user's own choice stands."""
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    return import_module("onnxruntime")
