"""What runs a model on one batch: torch itself, or ONNX Runtime on a graph that is traced from it."""

import logging
import tempfile
import threading
import warnings
from collections.abc import Callable, Sequence
from copy import deepcopy
from pathlib import Path

import numpy as np
import torch

from notemart.core.runtime import heavy_import

Inputs = dict[str, np.ndarray]
Engine = Callable[[Inputs], np.ndarray]

ONNX_OPSET = 17

_tracing = threading.Lock()  # torch's exporter has one state for the whole process


def torch_engine(module: torch.nn.Module, dtype: torch.dtype = torch.float32) -> Engine:
    """`module` is in float32, and stays so."""
    own = module if dtype == torch.float32 else _with_weights_in(module, dtype)
    device = device_of(own)

    def run(inputs: Inputs) -> np.ndarray:
        with torch.inference_mode():
            output = own(**{name: torch.from_numpy(array).to(device) for name, array in inputs.items()})
            return output.float().cpu().numpy()

    return run


def onnx_engine(module: torch.nn.Module, example: Inputs, in_int8: bool = False) -> Engine:
    """It uses one core of the CPU. `example` needs a padded text, or the graph would leave out the mask."""
    runtime = heavy_import("onnxruntime")
    runtime.disable_telemetry_events()
    options = runtime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 4  # only what is fatal
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        graph = Path(folder, "graph.onnx")
        _export(module, example, graph)
        if in_int8:
            graph = _quantised(graph)
        session = runtime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
    names = [used.name for used in session.get_inputs()]
    return lambda inputs: session.run(None, {name: inputs[name] for name in names})[0]


def device_of(module: torch.nn.Module) -> torch.device:
    return next(module.parameters()).device


def _with_weights_in(module: torch.nn.Module, dtype: torch.dtype) -> torch.nn.Module:
    """A copy. Its buffers stay as they are, as rotary positions need float32."""
    copy = deepcopy(module)
    for weights in copy.parameters():
        weights.data = weights.data.to(dtype)
    return copy


class _ByPosition(torch.nn.Module):
    """The exporter passes inputs by position."""

    def __init__(self, module: torch.nn.Module, names: Sequence[str]) -> None:
        super().__init__()
        self.module, self.names = module, names

    def forward(self, *tensors: torch.Tensor) -> torch.Tensor:
        return self.module(**dict(zip(self.names, tensors, strict=True)))


def _export(module: torch.nn.Module, example: Inputs, path: Path) -> None:
    names, device, module = list(example), device_of(module), deepcopy(module)
    for part in module.modules():
        if hasattr(part, "set_attn_implementation"):
            part.set_attn_implementation("eager")  # its graph is simpler, and runs a tenth faster
    with _tracing, warnings.catch_warnings(action="ignore"), torch.no_grad():
        torch.onnx.export(
            _ByPosition(module, names).eval(),
            tuple(torch.from_numpy(array).to(device) for array in example.values()),
            str(path),
            input_names=names,
            dynamic_axes={name: {0: "texts", 1: "tokens"} for name in names},
            opset_version=ONNX_OPSET,
            dynamo=False,  # the newer exporter takes three times as long, and its graph runs a tenth slower
        )


def _quantised(graph: Path) -> Path:
    quantization = heavy_import("onnxruntime.quantization")
    quantised = graph.with_name("int8.onnx")
    logging.disable(logging.WARNING)  # its advice goes to the root logger
    try:
        quantization.quantize_dynamic(
            graph,
            quantised,
            op_types_to_quantize=["MatMul"],
            per_channel=True,
            reduce_range=True,  # or sums overflow on a CPU without VNNI
            weight_type=quantization.QuantType.QInt8,
        )
    finally:
        logging.disable(logging.NOTSET)
    return quantised
