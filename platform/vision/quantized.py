"""Running a transformer's linear layers in eight bits, which processors multiply over twice as fast.

A few channels of these networks carry far larger values than the rest, and would leave the others no
precision. As in Dettmers et al. (2022), "LLM.int8()", those channels alone are multiplied in floating point.
"""

from functools import cache
from typing import Any

import onnx.parser
import onnxruntime
import torch

_OUTLIERS = 32
_LARGEST_CODE = 63  # With a full eight bits, AVX2's sums of two products overflow.
# PyTorch has deprecated its own quantised layers.
_PRODUCT = """
    <ir_version: 10, opset_import: ["": 21, "com.microsoft": 1]>
    product (float[rows, ins] values, int8[ins, outs] codes, float[outs] steps) => (float[rows, outs] sums) {
        sums = com.microsoft.DynamicQuantizeMatMul(values, codes, steps)
    }
"""


class QuantizedLinear(torch.nn.Module):  # type: ignore[misc]
    def __init__(self, layer: torch.nn.Linear) -> None:
        super().__init__()
        # Scale moves from the weights to the inputs, so that an input's size is its effect on the output.
        self.reach = layer.weight.square().mean(dim=0).sqrt() + 1e-9
        weights = (layer.weight / self.reach).T.contiguous()
        steps = _peaks(weights, 0) / _LARGEST_CODE
        self.operands = {"codes": (weights / steps).round().to(torch.int8).numpy(), "steps": steps[0].numpy()}
        self.weights, self.bias = weights.half(), layer.bias.clone()

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        values = inputs.flatten(end_dim=-2) * self.reach
        largest = _peaks(values, 0)[0].topk(_OUTLIERS).indices
        outliers = values[:, largest]
        values[:, largest] = 0
        peaks = _peaks(values, 1)
        sums = torch.from_numpy(
            _session().run(None, {"values": values.div_(peaks).numpy(), **self.operands})[0]
        )
        torch.addcmul(self.bias, sums, peaks, out=sums).addmm_(outliers, self.weights[largest].float())
        return sums.unflatten(0, inputs.shape[:-1])


def quantize(network: torch.nn.Module) -> None:
    for name, child in network.named_children():
        if isinstance(child, torch.nn.Linear):
            setattr(network, name, QuantizedLinear(child))
        else:
            quantize(child)


def _peaks(values: torch.Tensor, axis: int) -> torch.Tensor:
    return torch.maximum(values.amax(axis, keepdim=True), -values.amin(axis, keepdim=True)) + 1e-9


@cache
def _session() -> Any:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = torch.get_num_threads()
    # Its threads take turns with PyTorch's, and must not hold the cores while they wait.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return onnxruntime.InferenceSession(onnx.parser.parse_model(_PRODUCT).SerializeToString(), options)
