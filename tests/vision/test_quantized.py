import pytest

import vision

pytestmark = pytest.mark.skipif(not vision.available(), reason="the ml extra is not installed")


def test_eight_bits_keep_small_values_beside_huge_channels_and_huge_tokens():
    import torch

    from vision.quantized import QuantizedLinear, quantize

    torch.manual_seed(0)
    network = torch.nn.Sequential(torch.nn.Sequential(torch.nn.Linear(256, 96))).requires_grad_(False)
    huge, small = torch.zeros(2, 7, 256), torch.randn(2, 7, 256)
    huge[:, :, 5], small[0, 3] = 1000, 100 * small[0, 3]
    offset, expected = network(huge), network(huge + small)
    quantize(network)
    errors = (network(huge + small) - expected).norm(dim=-1) / (expected - offset).norm(dim=-1)
    assert isinstance(network[0][0], QuantizedLinear) and errors.max() < 0.03
